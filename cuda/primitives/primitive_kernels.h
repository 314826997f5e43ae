#pragma once

// The arguments of the scan and sort kernels, shared with the host.

#include "core/base/host_device.h"

namespace warpbench::gpu {

constexpr uint32_t radixBits = 8;
constexpr uint32_t radixDigits = 1U << radixBits;

/// Both algorithms make one pass by chaining tiles: each publishes its own total at once, then adds up
/// those before it until it meets one that already includes its predecessors.
struct TileChain {
    uint64_t* nextTile; ///< Tiles are taken in order, so a block waits only for blocks that are running.
    uint64_t* states;   ///< A flag in the top two bits and a sum in the rest. All zero before the launch.
};

template <typename Sum>
struct ScanArguments {
    static constexpr const char* kernel = sizeof(Sum) == 4 ? "scanTo32" : "scanTo64";
    static constexpr uint32_t blockThreads = sizeof(Sum) == 4 ? 128 : 256;
    static constexpr uint32_t threadItems = sizeof(Sum) == 4 ? 43 : 19;

    /// Before a tile looks back, so that it less often polls one that is not ready.
    static constexpr uint32_t pauseNs = sizeof(Sum) == 4 ? 600 : 0;
    static constexpr uint32_t blockItems = blockThreads * threadItems;

    const uint32_t* values;
    Sum* sums;
    uint64_t count;
    TileChain chain;
};
static_assert(sizeof(ScanArguments<uint32_t>) == 40);

struct CountDigitsArguments {
    static constexpr const char* kernel = "countDigits";
    static constexpr uint32_t blockThreads = 256;
    static constexpr uint32_t blockItems = blockThreads * 64;

    const uint64_t* keys;
    uint32_t* digitCounts; ///< `radixDigits` for each pass.
    uint32_t count;
    uint32_t passCount;
};
static_assert(sizeof(CountDigitsArguments) == 24);

struct PairArrays {
    uint64_t* keys;
    uint32_t* values;
};

struct SortPassArguments {
    static constexpr const char* kernel = "sortPass";
    static constexpr uint32_t blockThreads = radixDigits;
    static constexpr uint32_t threadItems = 22;
    static constexpr uint32_t blockItems = blockThreads * threadItems;

    PairArrays from;
    PairArrays to;
    const uint32_t* digitStarts; ///< This pass's part of the running sum of all digit counts.
    TileChain chain;             ///< With a state for each digit of each tile.
    uint32_t count;
    uint32_t shift;
};
static_assert(sizeof(SortPassArguments) == 64);

} // namespace warpbench::gpu
