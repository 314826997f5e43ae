#pragma once

#include "core/base/host_device.h"

namespace warpbench::gpu {

/// The launch shape of kernels in which one thread owns one item. Their argument structs derive from it.
struct ThreadPerItem {
    static constexpr uint32_t blockThreads = 256;
    static constexpr uint32_t blockItems = blockThreads;
};

#ifdef __CUDACC__
constexpr uint32_t allLanes = 0xffffffff;

__device__ inline uint32_t itemIndex()
{
    return blockIdx.x * ThreadPerItem::blockThreads + threadIdx.x;
}

__device__ inline uint32_t laneIndex()
{
    return threadIdx.x % 32;
}

template <typename Number>
__device__ Number warpMaximum(Number value)
{
#if __CUDA_ARCH__ >= 800
    return __reduce_max_sync(allLanes, value);
#else
    for (int distance = 16; distance > 0; distance /= 2)
        value = larger(value, __shfl_xor_sync(allLanes, value, distance));
    return value;
#endif
}
#endif

} // namespace warpbench::gpu
