find_path(WARPBENCH_NVRTC_INCLUDE_DIR nvrtc.h REQUIRED NO_CMAKE_FIND_ROOT_PATH
    HINTS ${WARPBENCH_CUDA_INCLUDE_DIR} ${user_cache}/warpbench/nvrtc/nvidia/cu13/include
        ${user_cache}/warpbench/nvrtc/nvidia/cuda_nvrtc/include)
cmake_path(GET WARPBENCH_NVRTC_INCLUDE_DIR PARENT_PATH nvrtc_root)
cmake_path(GET WARPBENCH_CUDA_INCLUDE_DIR PARENT_PATH cuda_root)

warpbench_library(cuda_kernel core
    buffer.cpp
    captured_memory.cpp
    captured_outputs.cpp
    compiler.cpp
    counter_reader.cpp
    kernel_job.cpp
    launchable.cpp
    launchable_captured.cpp
    nvrtc.cpp
    replay.cpp
    rig.cpp
    run_part.cpp
    timer.cpp
    tune_part.cpp
    workshop.cpp)
target_link_libraries(cuda_kernel PUBLIC core_kernel cuda_device)
target_include_directories(cuda_kernel SYSTEM PRIVATE ${WARPBENCH_NVRTC_INCLUDE_DIR} ${WARPBENCH_CUPTI_INCLUDE_DIR})
# With MinGW, CUPTI's headers need a macro that the precompiled ones do not go with.
set_source_files_properties(counter_reader.cpp PROPERTIES
    COMPILE_OPTIONS $<TARGET_PROPERTY:cupti_headers,INTERFACE_COMPILE_OPTIONS> SKIP_PRECOMPILE_HEADERS ON)
set_property(SOURCE nvrtc.cpp PROPERTY COMPILE_DEFINITIONS WARPBENCH_NVRTC_ROOT="${nvrtc_root}" WARPBENCH_CUDA_ROOT="${cuda_root}")
warpbench_embed_kernels(cuda_kernel buffer_kernels.cu)
