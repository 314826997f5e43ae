warpbench_library(cuda_driver core
    driver/card.cpp
    driver/driver.cpp
    driver/driver_library_${WARPBENCH_SYSTEM}.cpp
    driver/gpu.cpp
    driver/kernel_set.cpp
    driver/module.cpp)
target_link_libraries(cuda_driver PUBLIC core_base cuda_headers PRIVATE ${CMAKE_DL_LIBS})
set_property(SOURCE driver/kernel_set.cpp PROPERTY COMPILE_DEFINITIONS "WARPBENCH_KERNEL_SETS=${WARPBENCH_KERNEL_SETS}")

warpbench_library(cuda_primitives core
    primitives/primitives.cpp)
target_link_libraries(cuda_primitives PUBLIC cuda_driver)
warpbench_embed_kernels(cuda_primitives primitives/primitive_kernels.cu)

warpbench_library(cuda_align core
    align/gpu_extender.cpp
    align/gpu_index.cpp
    align/gpu_matcher.cpp)
target_link_libraries(cuda_align PUBLIC core_align cuda_primitives)
warpbench_embed_kernels(cuda_align align/extension_kernels.cu align/index_kernels.cu align/search_kernels.cu)

warpbench_library(cuda_device core
    device/devices_job.cpp
    device/inventory.cpp
    device/nvml.cpp
    device/nvml_properties.cpp
    device/sensors.cpp
    device/smi_properties.cpp)
target_link_libraries(cuda_device PUBLIC core_device cuda_driver)

# What the benchmarks' kernels must compute. It needs no driver.
warpbench_library(cuda_expected core
    bench/expected.cpp)
target_link_libraries(cuda_expected PUBLIC Qt6::Core)

warpbench_library(cuda_bench core
    bench/access_benchmark.cpp
    bench/arithmetic_benchmark.cpp
    bench/bench_job.cpp
    bench/cache_benchmark.cpp
    bench/checker.cpp
    bench/host_link_benchmark.cpp
    bench/latency_benchmark.cpp
    bench/link.cpp
    bench/memory_benchmark.cpp
    bench/peer_benchmark.cpp
    bench/rig.cpp
    bench/stopwatch.cpp
    bench/workloads.cpp)
target_link_libraries(cuda_bench PUBLIC core_bench cuda_align cuda_device cuda_expected)
warpbench_embed_kernels(cuda_bench
    bench/access_kernels.cu
    bench/cache_kernels.cu
    bench/chain_kernels.cu
    bench/rig_kernels.cu
    bench/stream_kernels.cu
    bench/tensor_kernels.cu)

warpbench_library(cuda_health core
    health/examination.cpp
    health/health_job.cpp
    health/memory_test.cpp
    health/stress.cpp)
target_link_libraries(cuda_health PUBLIC core_health cuda_bench)
warpbench_embed_kernels(cuda_health health/pattern_kernels.cu)

warpbench_library(cuda_doctor core
    doctor/launch_probe.cpp)
target_link_libraries(cuda_doctor PUBLIC core_doctor cuda_driver)

add_subdirectory(tracer)
if(WARPBENCH_HAS_BRIDGE)
    add_subdirectory(wine)
endif()
