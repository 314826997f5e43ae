warpbench_library(ui_bench plots
    bench_page.cpp)
target_link_libraries(ui_bench PUBLIC core_bench ui_device ui_report)
