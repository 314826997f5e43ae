#pragma once

#include "core/genome/seed/tile_search.h"

namespace warpbench::genome {

/// The tiles whose anchors are chained together, in a row along one record. Longer chains are joined later.
struct TileRun {
    static constexpr uint32_t maxTiles = 1024;

    uint32_t firstTile;
    uint32_t endTile;
};

struct LinkRules {
    static constexpr uint32_t lookBack = 256; ///< How many anchors before one may precede it.

    int32_t match;
    uint32_t maxGap; ///< Between neighbours, in either sequence.
    uint32_t
        drift; ///< In 64ths of a gap: the shift that a noisy read's small indels add up to, which is free.

    /// Of going on after gaps in the two sequences, which are negative for an overlap.
    WARPBENCH_HOST_DEVICE int32_t costOf(int32_t referenceGap, int32_t queryGap) const
    {
        const int32_t shared = smaller(referenceGap, queryGap);
        const auto shift = static_cast<uint32_t>(larger(referenceGap, queryGap) - shared);
        const auto bits = [](uint32_t number) { return 64 - leadingZeros(number); };
        const auto length = static_cast<uint32_t>(larger(shared, 0));
        return match * static_cast<int32_t>((shift - smaller(shift, length * drift / 64)) / 8 + bits(shift) +
                                            bits(length) / 2);
    }

    /// If so, then all before it are out of reach too.
    WARPBENCH_HOST_DEVICE bool isTooFarBack(const Anchor& earlier, const Anchor& anchor) const
    {
        return anchor.query > earlier.query + maxGap + 4 * QueryTile::length;
    }

    /// Orders the ways to reach `anchor`: by the chain's score, and then the nearest first. `earlier` lies
    /// `link` anchors before it. The rank is 0 if they cannot be linked, or if that gains nothing.
    WARPBENCH_HOST_DEVICE uint32_t rankOf(const Anchor& earlier, const Anchor& anchor, uint32_t link) const
    {
        const uint32_t referenceStep = anchor.reference + anchor.length - earlier.reference - earlier.length;
        const uint32_t queryStep = anchor.queryEnd() - earlier.queryEnd();
        if (referenceStep - 1 >= maxGap || queryStep - 1 >= maxGap || earlier.isReverse != anchor.isReverse)
            return 0;
        const int32_t length = anchor.length;
        const int32_t newBases = smaller(length, static_cast<int32_t>(smaller(referenceStep, queryStep)));
        const int32_t score =
            earlier.chainScore + anchor.score * newBases / length -
            costOf(static_cast<int32_t>(referenceStep) - length, static_cast<int32_t>(queryStep) - length);
        return score > anchor.score ? static_cast<uint32_t>(score) * lookBack + lookBack - link : 0;
    }

    WARPBENCH_HOST_DEVICE static void applyRank(Anchor& anchor, uint32_t rank)
    {
        anchor.link = static_cast<std::uint16_t>(rank == 0 ? 0 : lookBack - rank % lookBack);
        anchor.chainScore = rank == 0 ? anchor.score : static_cast<int32_t>(rank / lookBack);
    }
};

} // namespace warpbench::genome
