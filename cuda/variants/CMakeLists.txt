warpbench_library(cuda_variants core
    variants_job.cpp)
target_link_libraries(cuda_variants PUBLIC core_variants cuda_map)
