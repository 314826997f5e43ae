warpbench_library(core_capture core
    capture_job.cpp
    kind.cpp
    program_run.cpp
    settings.cpp
    traced_launch.cpp)
target_link_libraries(core_capture PUBLIC core_kernel core_trace)
