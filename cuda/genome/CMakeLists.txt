warpbench_library(cuda_seed core
    seed/gpu_index.cpp
    seed/gpu_matcher.cpp
    seed/gpu_sampled_index.cpp
    seed/gpu_suffix_sorter.cpp
    seed/key_sample.cpp)
target_link_libraries(cuda_seed PUBLIC core_seed cuda_primitives)
warpbench_embed_kernels(cuda_seed seed/index_kernels.cu seed/sampled_kernels.cu seed/search_kernels.cu
    seed/suffix_kernels.cu)

warpbench_library(cuda_chain core
    chain/gpu_anchor_finder.cpp)
target_link_libraries(cuda_chain PUBLIC core_chain cuda_seed)
warpbench_embed_kernels(cuda_chain chain/link_kernels.cu)

warpbench_library(cuda_extend core
    extend/gpu_extender.cpp
    extend/gpu_piece_aligner.cpp)
target_link_libraries(cuda_extend PUBLIC core_extend cuda_chain)
warpbench_embed_kernels(cuda_extend extend/extension_kernels.cu extend/piece_kernels.cu)

warpbench_require_stage_order()
