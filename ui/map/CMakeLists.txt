warpbench_library(ui_map plots
    genome_form.cpp
    genome_page.cpp
    question_row.cpp)
target_link_libraries(ui_map PUBLIC ui_variants)
