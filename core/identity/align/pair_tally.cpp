#include "core/identity/align/pair_tally.h"

#include <algorithm>
#include <map>
#include <vector>

namespace warpbench::identity {
namespace {

/// An alignment must score as much as this many matches, and have as many bases to itself. It is nucmer's
/// least cluster.
constexpr int leastBases = 65;

struct Interval {
    uint32_t begin;
    uint32_t end;

    uint32_t length() const { return end - begin; }
};

/// The parts of the reference that alignments have taken.
class Claims {
public:
    uint32_t sharedWith(Interval interval) const
    {
        uint32_t shared = 0;
        for (auto claim = m_beginsByEnd.upper_bound(interval.begin);
             claim != m_beginsByEnd.end() && claim->second < interval.end; ++claim)
            shared += std::min(interval.end, claim->first) - std::max(interval.begin, claim->second);
        return shared;
    }

    void add(Interval interval)
    {
        for (auto claim = m_beginsByEnd.lower_bound(interval.begin);
             claim != m_beginsByEnd.end() && claim->second <= interval.end;
             claim = m_beginsByEnd.erase(claim))
            interval = {std::min(interval.begin, claim->second), std::max(interval.end, claim->first)};
        m_beginsByEnd[interval.end] = interval.begin;
    }

private:
    std::map<uint32_t, uint32_t> m_beginsByEnd;
};

struct Alignment {
    std::span<const Tile> tiles;
    Interval reference;
    std::int64_t score;
};

Interval referenceOf(const Tile& tile, bool isForward)
{
    const uint32_t start = tile.anchor.reference;
    const auto length = static_cast<uint32_t>((isForward ? tile.forward : tile.backward).referenceBases());
    return isForward != tile.anchor.isReverse ? Interval{start, start + length}
                                              : Interval{start - length, start};
}

/// The best come first.
std::vector<Alignment> alignmentsIn(std::span<const Tile> tiles)
{
    std::vector<Alignment> all;
    const Tile* first = nullptr;
    std::int64_t score = 0;
    for (const Tile& tile : tiles) {
        if (!tile.anchor.exists())
            continue;
        first = first != nullptr ? first : &tile;
        score += tile.forward.score() + tile.backward.score();
        if (tile.forward.isJoined)
            continue;
        const Interval head = referenceOf(*first, false);
        const Interval tail = referenceOf(tile, true);
        if (score >= 6 * leastBases)
            all.push_back({{first, &tile + 1},
                           {std::min(head.begin, tail.begin), std::max(head.end, tail.end)},
                           score});
        first = nullptr;
        score = 0;
    }
    std::ranges::stable_sort(all, std::greater(), &Alignment::score);
    return all;
}

/// Of an extension that is partly taken, the errors count if most of it is free.
void add(Tally& tally, const Extension& extension, uint32_t takenBases)
{
    const auto length = static_cast<uint32_t>(extension.referenceBases());
    if (2 * takenBases > length) {
        const auto freeBases =
            static_cast<uint32_t>(std::max(0, std::min(extension.referenceBases(), +extension.queryBases) -
                                                  extension.unknowns - static_cast<int>(takenBases)));
        tally.queryBases += freeBases;
        tally.referenceBases += freeBases;
        return;
    }
    const auto without = [&](int bases) {
        return static_cast<uint32_t>(std::max(0, bases - extension.unknowns - static_cast<int>(takenBases)));
    };
    tally.queryBases += without(extension.queryBases);
    tally.referenceBases += without(extension.referenceBases());
    tally.matches += static_cast<uint32_t>(
        std::max(0, (extension.span() - extension.gapBases) / 2 - extension.mismatches));
    tally.mismatches += extension.mismatches;
    tally.gapBases += extension.gapBases;
}

} // namespace

Tally tallyOf(std::span<const Tile> tiles)
{
    Tally tally;
    Claims claims;
    for (const Alignment& alignment : alignmentsIn(tiles)) {
        const uint32_t shared = claims.sharedWith(alignment.reference);
        if (shared > 0 && alignment.reference.length() - shared < leastBases)
            continue;
        for (const Tile& tile : alignment.tiles) {
            add(tally, tile.forward, shared > 0 ? claims.sharedWith(referenceOf(tile, true)) : 0);
            if (tile.backward.queryBases > 0)
                add(tally, tile.backward, shared > 0 ? claims.sharedWith(referenceOf(tile, false)) : 0);
        }
        claims.add(alignment.reference);
    }
    return tally;
}

} // namespace warpbench::identity
