#pragma once

#include "cuda/bench/harness_kernels.h"

namespace warpbench::gpu {

/// Reads a working set round and round, and adds all its words to `sum`. An item is a row.
struct ReadSetArguments {
    static constexpr const char* kernel = "readWorkingSet";
    static constexpr uint32_t blockThreads = 256;
    static constexpr uint32_t blockItems = 32;
    static constexpr uint32_t rowBytes = 16 * blockThreads;

    const uint32_t* words;
    uint32_t* sum;
    uint32_t setRows;
};
static_assert(sizeof(ReadSetArguments) == 24);

/// A ring through all lines of a working set, each of which begins with the address of the next.
struct PointerRing {
    static constexpr uint32_t lineWords = 16; ///< 128 bytes.

    uint64_t* words;
    uint32_t lineCount; ///< A power of two, or three times one.

    /// A linear congruential step. Since the multiplier is 1 more than a multiple of 12 and the increment is
    /// a prime, it visits every line before it repeats.
    WARPBENCH_HOST_DEVICE uint32_t after(uint32_t line) const
    {
        return static_cast<uint32_t>((line * uint64_t{12 * 138'710 + 1} + 1'013'904'223) % lineCount);
    }

    WARPBENCH_HOST_DEVICE uint64_t* addressOf(uint32_t line) const
    {
        return words + uint64_t{line} * lineWords;
    }
};

struct LinkRingArguments : ThreadPerItem {
    static constexpr const char* kernel = "linkRing";
    PointerRing ring;
};
static_assert(sizeof(LinkRingArguments) == 16);

struct ChaseResult {
    uint64_t lastAddress;
    ClockStamp start;
    ClockStamp end;
};

/// L1 is emptied between launches, so the kernel must warm the caches first, and time the chase itself.
struct ChaseArguments {
    static constexpr const char* kernel = "chasePointers";
    static constexpr uint32_t blockThreads = 1024;
    static constexpr uint32_t blockItems = 1;

    PointerRing ring;
    ChaseResult* result;
    uint32_t firstLine;
    uint32_t linesToWarm;
    uint32_t steps;
};
static_assert(sizeof(ChaseArguments) == 40);

} // namespace warpbench::gpu
