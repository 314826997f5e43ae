#pragma once

#include "core/genome/chain/anchor_links.h"

namespace warpbench::gpu {

/// A block owns one run of tiles.
struct LinkAnchorsArguments {
    static constexpr const char* kernel = "linkAnchors";
    static constexpr uint32_t blockThreads = genome::LinkRules::lookBack;
    static constexpr uint32_t blockItems = 1;

    genome::Anchor* anchors;
    const uint32_t* tileStarts; ///< In `anchors`, from `firstTile` on.
    const genome::TileRun* runs;
    uint32_t* runEnds; ///< Receives where the anchors of each end.
    uint32_t firstTile;
    genome::LinkRules rules;
};

} // namespace warpbench::gpu
