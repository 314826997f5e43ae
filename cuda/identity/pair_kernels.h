#pragma once

#include "core/identity/align/extension.h"

namespace warpbench::gpu {

/// Its items are the tiles of all the pairs, with each pair's rounded up to whole blocks.
struct StepPairsArguments {
    static constexpr const char* kernel = "stepPairs";
    static constexpr uint32_t blockThreads = 64;
    static constexpr uint32_t blockItems = blockThreads;
    identity::IndexView index;
    const identity::PairView* pairs;
    const uint32_t* endBlocks; ///< Of each pair.
    uint32_t pairCount;
    int32_t step;
};
static_assert(sizeof(StepPairsArguments) == 56);

} // namespace warpbench::gpu
