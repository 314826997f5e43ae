#pragma once

// The arguments of the kernels that build an index, shared with the host.

#include "core/genome/seed/index_view.h"
#include "cuda/driver/thread_per_item.h"
#include "cuda/primitives/primitive_kernels.h"

namespace warpbench::gpu {

struct FirstKeysArguments : ThreadPerItem {
    static constexpr const char* kernel = "makeFirstKeys";

    genome::TextView text;
    PairArrays pairs;
};
static_assert(sizeof(FirstKeysArguments) == 48);

/// After the first round a key is two ranks of `rankBits` each: the suffix's own, then a later suffix's.
struct RegroupArguments : ThreadPerItem {
    static constexpr const char* kernel = "regroup";

    genome::TextView text;
    PairArrays sorted;
    PairArrays tied; ///< Receives the suffixes that need another round, each with its new rank.
    uint32_t* tiedCount;
    uint32_t* ranks;
    uint32_t* suffixes;
    uint32_t count;
    uint32_t rankBits; ///< 0 in the first round.
};
static_assert(sizeof(RegroupArguments) == 96);

struct NextKeysArguments : ThreadPerItem {
    static constexpr const char* kernel = "makeNextKeys";

    PairArrays pairs;
    const uint32_t* laterRanks; ///< The ranks, moved along by the depth sorted so far.
    uint32_t count;
    uint32_t rankBits;
};
static_assert(sizeof(NextKeysArguments) == 32);

struct TabulateArguments : ThreadPerItem {
    static constexpr const char* kernel = "tabulate";

    genome::TextView text;
    genome::IndexShape shape;
    const uint32_t* suffixes;
    uint32_t* bucketSizes;
    genome::PrecededBlock* preceded;
    uint32_t* precededCounts;
};
static_assert(sizeof(TabulateArguments) == 80);

struct JoinCountsArguments : ThreadPerItem {
    static constexpr const char* kernel = "joinCounts";

    genome::PrecededBlock* preceded;
    const uint32_t* countsBefore;
    uint64_t count;
};
static_assert(sizeof(JoinCountsArguments) == 24);

} // namespace warpbench::gpu
