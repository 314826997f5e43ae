warpbench_library(cuda_health core
    health_test.cpp
    health_job.cpp
    memory_test.cpp
    stress.cpp)
target_link_libraries(cuda_health PUBLIC core_health cuda_bench)
warpbench_embed_kernels(cuda_health pattern_kernels.cu)
