#pragma once

// The kernels that set measurements up and check them. Test data is a short table repeated through an array,
// so the host can work out what gigabytes should hold from a few kilobytes.

#include "cuda/bench/faults.h"
#include "cuda/driver/thread_per_item.h"

namespace warpbench::gpu {

struct RepeatedWords {
    uint32_t* words;
    const uint32_t* table;
    uint32_t wordCount;
    uint32_t tableWords;
};

struct FillArguments : ThreadPerItem {
    static constexpr const char* kernel = "fillRepeated";
    RepeatedWords array;
};
static_assert(sizeof(FillArguments) == 24);

struct CompareArguments : ThreadPerItem {
    static constexpr const char* kernel = "compareRepeated";
    RepeatedWords array;
    Faults* faults;
};
static_assert(sizeof(CompareArguments) == 32);

/// A multiprocessor's cycle counter at a moment. Two of one multiprocessor give its true mean clock rate.
struct ClockStamp {
    uint64_t cycles;
    uint64_t nanoseconds;
};

struct StampArguments {
    static constexpr const char* kernel = "stampClocks";
    static constexpr uint32_t blockThreads = 1;
    static constexpr uint32_t blockItems = 1;
    static constexpr uint32_t slotCount = 256;
    ClockStamp* stamps; ///< By multiprocessor.
};
static_assert(sizeof(StampArguments) == 8);

/// The least that a kernel can do and still be seen to have run.
struct CountArguments {
    static constexpr const char* kernel = "countLaunch";
    static constexpr uint32_t blockThreads = 1;
    static constexpr uint32_t blockItems = 1;
    uint32_t* launches;
};
static_assert(sizeof(CountArguments) == 8);

#ifdef __CUDACC__
__device__ inline ClockStamp readClocks()
{
    ClockStamp stamp{};
    asm volatile("mov.u64 %0, %%clock64; mov.u64 %1, %%globaltimer;"
                 : "=l"(stamp.cycles), "=l"(stamp.nanoseconds)::"memory");
    return stamp;
}
#endif

} // namespace warpbench::gpu
