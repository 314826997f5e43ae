warpbench_library(cuda_seed core
    seed/gpu_index.cpp
    seed/gpu_matcher.cpp)
target_link_libraries(cuda_seed PUBLIC core_seed cuda_primitives)
warpbench_embed_kernels(cuda_seed seed/index_kernels.cu seed/search_kernels.cu)

warpbench_library(cuda_extend core
    extend/gpu_extender.cpp)
target_link_libraries(cuda_extend PUBLIC core_extend cuda_seed)
warpbench_embed_kernels(cuda_extend extend/extension_kernels.cu)

warpbench_require_stage_order()
