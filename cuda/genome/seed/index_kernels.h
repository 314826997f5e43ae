#pragma once

// The arguments of the kernels that make an index's tables, shared with the host.

#include "core/genome/seed/index_view.h"
#include "cuda/driver/thread_per_item.h"

namespace warpbench::gpu {

struct TabulateArguments : ThreadPerItem {
    static constexpr const char* kernel = "tabulate";

    genome::TextView text;
    genome::IndexShape shape;
    uint32_t firstEntry; ///< A whole number of blocks of threads.
    const uint32_t* suffixes;
    uint32_t* bucketSizes;
    genome::PrecededBlock* preceded;
    uint32_t* precededCounts;
};
static_assert(sizeof(TabulateArguments) == 88);

struct JoinCountsArguments : ThreadPerItem {
    static constexpr const char* kernel = "joinCounts";

    genome::PrecededBlock* preceded;
    const uint32_t* countsBefore;
    uint64_t count;
};
static_assert(sizeof(JoinCountsArguments) == 24);

} // namespace warpbench::gpu
