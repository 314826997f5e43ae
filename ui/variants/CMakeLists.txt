warpbench_library(ui_variants plots
    ribbon_plot.cpp
    rows_view.cpp
    variants_view.cpp)
target_link_libraries(ui_variants PUBLIC core_variants ui_align)
