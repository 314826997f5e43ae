warpbench_library(cuda_align core
    align_job.cpp)
target_link_libraries(cuda_align PUBLIC core_align cuda_extend)
