# What the benchmarks' kernels must compute. It needs no driver.
warpbench_library(cuda_expected core
    expected.cpp)
target_link_libraries(cuda_expected PUBLIC Qt6::Core)

warpbench_library(cuda_bench core
    access_benchmark.cpp
    arithmetic_benchmark.cpp
    bench_job.cpp
    cache_benchmark.cpp
    checker.cpp
    host_link_benchmark.cpp
    latency_benchmark.cpp
    link.cpp
    memory_benchmark.cpp
    peer_benchmark.cpp
    harness.cpp
    stopwatch.cpp
    workloads.cpp)
target_link_libraries(cuda_bench PUBLIC core_bench cuda_seed cuda_device cuda_expected)
warpbench_embed_kernels(cuda_bench
    access_kernels.cu
    cache_kernels.cu
    chain_kernels.cu
    harness_kernels.cu
    stream_kernels.cu
    tensor_kernels.cu)
