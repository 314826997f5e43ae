#pragma once

#include "core/genome/chain/anchor_links.h"
#include "core/genome/seed/index_view.h"

namespace warpbench::gpu {

/// A block owns one run of tiles.
struct LinkAnchorsArguments {
    static constexpr const char* kernel = "linkAnchors";
    static constexpr uint32_t blockThreads = genome::LinkRules::lookBack;
    static constexpr uint32_t blockItems = 1;

    const genome::Anchor* found; ///< QueryTile::maxAnchors for each tile from `firstTile` on.
    const uint32_t* counts;      ///< Of each of those tiles.
    const genome::TileRun* runs;
    genome::Anchor* anchors; ///< Receives them by run, with the runs in any order.
    uint32_t* anchorCount;
    genome::Range* ranges; ///< Receives where those of each run are.
    uint32_t firstTile;
    genome::LinkRules rules;
};

} // namespace warpbench::gpu
