#pragma once

// One package serves every CPU, so vector instructions are chosen as it runs. AVX-512 is no faster here.

namespace warpbench {

// On Windows, GCC does not align the stack for AVX.
#if defined(__linux__) && defined(__x86_64__) && !defined(__clang__)
#define WARPBENCH_HAS_AVX2

template <typename Work>
[[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt"), gnu::flatten]] void withAvx2(const Work& work)
{
    work.template operator()<32>();
}
#endif

/// Calls `work<Bytes>()`, with all that it calls compiled for vectors of that size, and for the instructions
/// on bits that came with them.
template <typename Work>
void withWidestVectors(const Work& work)
{
#ifdef WARPBENCH_HAS_AVX2
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return withAvx2(work);
#endif
    work.template operator()<16>();
}

} // namespace warpbench
