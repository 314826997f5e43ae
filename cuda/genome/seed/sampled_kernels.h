#pragma once

// The arguments of the kernels that build and search a sampled index, shared with the host.

#include "core/genome/seed/tile_search.h"
#include "cuda/driver/thread_per_item.h"

namespace warpbench::gpu {

/// Adds each seed to the number after its bucket's. Once the index has positions, that number is its place.
struct PlaceSeedsArguments : ThreadPerItem {
    static constexpr const char* kernel = "placeSeeds";
    static constexpr uint32_t threadPositions = 128;

    genome::SampledIndexView index;
    uint32_t begin;
    uint32_t end;
    uint32_t textSize;
};

struct SortBucketsArguments : ThreadPerItem {
    static constexpr const char* kernel = "sortBuckets";

    genome::SampledIndexView index;
};

/// A warp owns one tile. Tiles differ in their work, so a block has no more.
struct SearchTilesArguments {
    static constexpr const char* kernel = "searchTiles";
    static constexpr uint32_t blockThreads = 32;
    static constexpr uint32_t blockItems = 1;

    genome::SampledIndexView index;
    genome::SeedRules rules;
    const uint64_t* query;
    const genome::QueryTile* tiles;
    genome::Anchor* found; ///< QueryTile::maxAnchors for each.
    uint32_t* counts;
};

} // namespace warpbench::gpu
