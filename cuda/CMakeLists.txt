add_library(cuda_driver STATIC
    driver/driver.cpp
    driver/gpu.cpp
    driver/module.cpp)
target_link_libraries(cuda_driver PUBLIC core_base cuda_headers)
target_compile_definitions(cuda_driver PRIVATE WARPBENCH_OLDEST_GPU=${WARPBENCH_OLDEST_GPU})

add_library(cuda_primitives STATIC
    primitives/primitives.cpp)
target_link_libraries(cuda_primitives PUBLIC cuda_driver)
warpbench_embed_kernels(cuda_primitives primitives/primitive_kernels.cu)

add_library(cuda_align STATIC
    align/gpu_index.cpp
    align/gpu_matcher.cpp)
target_link_libraries(cuda_align PUBLIC core_align cuda_primitives)
warpbench_embed_kernels(cuda_align align/index_kernels.cu align/search_kernels.cu)
