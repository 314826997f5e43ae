#pragma once

// For headers that both nvcc and the host compiler build, so that CPU tests cover what GPU threads compute.

#include <bit>
#include <cstdint>

#ifdef __CUDACC__
#define WARPBENCH_HOST_DEVICE __host__ __device__ __forceinline__
#else
#define WARPBENCH_HOST_DEVICE inline
#endif

namespace warpbench {

using std::int32_t;
using std::uint32_t;
using std::uint64_t;

WARPBENCH_HOST_DEVICE uint32_t leadingZeros(uint64_t word)
{
#ifdef __CUDA_ARCH__
    return static_cast<uint32_t>(__clzll(static_cast<long long>(word)));
#else
    return static_cast<uint32_t>(std::countl_zero(word));
#endif
}

WARPBENCH_HOST_DEVICE uint32_t countOnes(uint32_t bits)
{
#ifdef __CUDA_ARCH__
    return static_cast<uint32_t>(__popc(bits));
#else
    return static_cast<uint32_t>(std::popcount(bits));
#endif
}

/// Starts loading memory that a loop will read a few iterations later. A GPU has other threads to run
/// meanwhile.
WARPBENCH_HOST_DEVICE void prefetch([[maybe_unused]] const void* address)
{
#if defined(__GNUC__) && !defined(__CUDA_ARCH__)
    __builtin_prefetch(address);
#endif
}

/// std::min and std::max, which device code cannot call.
template <typename T>
WARPBENCH_HOST_DEVICE T smaller(T a, T b)
{
    return b < a ? b : a;
}

template <typename T>
WARPBENCH_HOST_DEVICE T larger(T a, T b)
{
    return a < b ? b : a;
}

/// The first index in [begin, end) for which `isBefore` is false, or `end`. A binary search.
template <typename Predicate>
WARPBENCH_HOST_DEVICE uint32_t partitionPoint(uint32_t begin, uint32_t end, Predicate isBefore)
{
    while (begin < end) {
        const uint32_t middle = begin + (end - begin) / 2;
        if (isBefore(middle))
            begin = middle + 1;
        else
            end = middle;
    }
    return begin;
}

WARPBENCH_HOST_DEVICE uint64_t divideRoundingUp(uint64_t count, uint64_t divisor)
{
    return (count + divisor - 1) / divisor;
}

} // namespace warpbench
