warpbench_library(ui_device plots
    devices_page.cpp
    gpu_job_form.cpp
    gpu_watcher.cpp
    monitor_view.cpp
    survey_view.cpp)
target_link_libraries(ui_device PUBLIC core_device ui_plots)
