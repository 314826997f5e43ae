warpbench_library(ui_align plots
    base_strip.cpp
    base_view.cpp
    breakpoint_view.cpp
    difference_view.cpp
    dot_plot.cpp
    genome_ticker.cpp
    match_colours.cpp
    match_explorer.cpp
    match_images.cpp
    match_model.cpp
    match_table.cpp
    plot_export.cpp
    record_guides.cpp
    record_names.cpp
    result_view.cpp
    scene_painter.cpp)
target_link_libraries(ui_align PUBLIC core_align ui_report)
