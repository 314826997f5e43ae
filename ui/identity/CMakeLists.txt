warpbench_library(ui_identity plots
    heat_map.cpp
    heat_map_painter.cpp
    identity_page.cpp)
target_link_libraries(ui_identity PUBLIC core_identity core_variants ui_align ui_map ui_report)
