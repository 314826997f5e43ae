warpbench_library(cuda_map core
    map_job.cpp)
target_link_libraries(cuda_map PUBLIC core_map cuda_extend)
