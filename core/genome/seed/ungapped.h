#pragma once

#include "core/genome/sequence/strand_view.h"

namespace warpbench::genome {

/// What a pair of bases adds to an alignment's score.
struct BaseScores {
    static constexpr int32_t unknown = -1;

    int32_t match;
    int32_t transition;
    int32_t transversion;

    template <typename Score = int32_t, typename Base>
    WARPBENCH_HOST_DEVICE Score of(Base a, Base b) const
    {
        const auto differing = static_cast<Base>(a ^ b);
        const Score mismatch =
            differing == 2 ? static_cast<Score>(transition) : static_cast<Score>(transversion);
        const Score known = differing == 0 ? static_cast<Score>(match) : mismatch;
        return static_cast<Base>(a | b) < Base{unknownBit} ? known : Score{unknown};
    }
};

struct UngappedMatch {
    uint32_t length = 0;
    int32_t score = 0;
};

/// The best prefix of two texts, which ends before an unknown base and before the score has fallen by
/// `xDrop`.
WARPBENCH_HOST_DEVICE UngappedMatch extendUngapped(StrandView a, StrandView b, uint32_t limit,
                                                   const BaseScores& scores, int32_t xDrop)
{
    UngappedMatch best;
    UngappedMatch current;
    const auto matchUpTo = [&](uint32_t offset) {
        current = {offset, current.score + static_cast<int32_t>(offset - current.length) * scores.match};
        best = current.score > best.score ? current : best;
    };
    bool goesOn = true;
    forEachMismatch(a, b, limit, [&](uint32_t offset, uint32_t x, uint32_t y) {
        matchUpTo(offset);
        current = {offset + 1, current.score + scores.of(x, y)};
        return goesOn = (x | y) < unknownBit && current.score > best.score - xDrop;
    });
    if (goesOn)
        matchUpTo(limit);
    return best;
}

} // namespace warpbench::genome
