#pragma once

// The arguments of the kernels that search a window of query positions, shared with the host.

#include "core/genome/seed/search.h"
#include "cuda/driver/thread_per_item.h"

namespace warpbench::gpu {

struct FindSeedsArguments : ThreadPerItem {
    static constexpr const char* kernel = "findSeeds";

    genome::SearchView view;
    genome::Range* ranges; ///< Written only where the count is not 0.
    uint32_t* counts;
    uint32_t firstPosition;
    uint32_t positionCount;
};
static_assert(sizeof(FindSeedsArguments) == 136);

struct ExpandSeedsArguments : ThreadPerItem {
    static constexpr const char* kernel = "expandSeeds";

    genome::SearchView view;
    const genome::Range* ranges;
    const uint64_t* matchesBefore; ///< For each position of the window.
    genome::RawMatch* matches;
    uint64_t firstMatch;
    uint32_t matchCount;
    uint32_t firstPosition;
    uint32_t positionCount;
};
static_assert(sizeof(ExpandSeedsArguments) == 160);

} // namespace warpbench::gpu
