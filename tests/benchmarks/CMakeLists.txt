add_executable(mutate mutate.cpp)
add_executable(simulate simulate.cpp)

warpbench_cuda_program(launches.cu)

add_executable(call_cost call_cost.cpp)
target_link_libraries(call_cost PRIVATE cuda_headers ${CMAKE_DL_LIBS})

add_executable(plot_benchmark plot_benchmark.cpp)
target_link_libraries(plot_benchmark PRIVATE ui_window)

add_executable(project_benchmark project_benchmark.cpp)
target_link_libraries(project_benchmark PRIVATE ui_window)

add_executable(timeline_benchmark timeline_benchmark.cpp)
target_link_libraries(timeline_benchmark PRIVATE ui_window)
warpbench_use_precompiled(plots plot_benchmark project_benchmark timeline_benchmark)

# CUB's device-wide calls need the CUDA runtime, so this is built only when asked for.
find_library(WARPBENCH_CUDART cudart_static HINTS ${WARPBENCH_CUDA_INCLUDE_DIR}/.. PATH_SUFFIXES lib64 lib)
if(WARPBENCH_CUDART)
    add_custom_command(OUTPUT cub_peer.o
        COMMAND ${WARPBENCH_NVCC} ${WARPBENCH_NVCC_FLAGS} -Xcompiler -fPIC -c -o cub_peer.o
                ${CMAKE_CURRENT_SOURCE_DIR}/cub_peer.cu
        DEPENDS cub_peer.cu
        VERBATIM)
    add_executable(primitives_benchmark EXCLUDE_FROM_ALL primitives_benchmark.cpp cub_peer.o)
    target_link_libraries(primitives_benchmark PRIVATE cuda_primitives ${WARPBENCH_CUDART} ${CMAKE_DL_LIBS})
endif()
