warpbench_library(cuda_doctor core
    launch_probe.cpp)
target_link_libraries(cuda_doctor PUBLIC core_doctor cuda_driver)
