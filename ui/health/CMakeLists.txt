warpbench_library(ui_health plots
    health_page.cpp)
target_link_libraries(ui_health PUBLIC core_health ui_device ui_report)
