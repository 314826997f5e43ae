warpbench_library(cuda_align core
    align_job.cpp
    gpu_extender.cpp
    gpu_index.cpp
    gpu_matcher.cpp)
target_link_libraries(cuda_align PUBLIC core_align cuda_primitives)
warpbench_embed_kernels(cuda_align extension_kernels.cu index_kernels.cu search_kernels.cu)
