#include "core/identity/align/paralogs.h"

#include <optional>

namespace warpbench::identity {
namespace {

/// Where in the reference a query's seed is found.
struct Sighting {
    bool isHere;
    bool isElsewhere;
};

/// Where the partner of the query's seed at `start` can begin, for all the alignment's gaps.
Interval partnersOf(const Alignment& alignment, uint32_t start)
{
    const Tally& tally = alignment.tally;
    const uint32_t slack = tally.gapBases + (alignment.query.length() - tally.queryBases) +
                           (alignment.reference.length() - tally.referenceBases);
    const uint32_t middle =
        alignment.reference.begin +
        (alignment.isReverse ? alignment.query.end - start - seedBases : start - alignment.query.begin);
    return {middle - std::min(middle, slack), middle + slack + 1};
}

Sighting sightingOf(const IndexView& index, const uint64_t* query, uint32_t start, const SeedRoller& seed,
                    Interval here)
{
    const uint32_t* bucket = index.bucketStarts + (seed.hash() >> index.bucketShift);
    const uint32_t* begin = index.entries + bucket[0];
    const uint32_t* end = index.entries + bucket[1];
    const uint32_t* hereBegin = std::lower_bound(begin, end, 2 * uint64_t{here.begin});
    const uint32_t* hereEnd = std::lower_bound(hereBegin, end, 2 * uint64_t{here.end});
    const auto hasHit = [&](const uint32_t* first, const uint32_t* last) {
        constexpr std::ptrdiff_t mostTries = 256;
        return std::any_of(first, first + std::min(last - first, mostTries), [&](uint32_t entry) {
            return hitOf(index, query, start, seed, entry).isUnique();
        });
    };
    return {hasHit(hereBegin, hereEnd), hasHit(begin, hereBegin) || hasHit(hereEnd, end)};
}

/// The seeds of an alignment that do not match at its own place.
struct Misses {
    uint32_t foundElsewhere = 0;
    uint32_t foundNowhere = 0;
};

/// Nothing unless the alignment is short, has differences, and could as well lie on another copy.
std::optional<Misses> missesInRepeat(const Alignment& alignment, const IndexView& index,
                                     const uint64_t* query)
{
    constexpr uint32_t longestRepeat = 10'000;
    constexpr uint32_t seedsThatSettleIt = 16; // As many as the shortest alignment has.
    if (alignment.tally.mismatches + alignment.tally.gapBases == 0 ||
        alignment.query.length() > longestRepeat)
        return std::nullopt;
    Misses misses;
    uint32_t foundOnlyHere = 0;
    SeedRoller seed;
    for (uint32_t position = alignment.query.begin; position < alignment.query.end; ++position) {
        if (!seed.take(baseAt(query, position)))
            continue;
        const uint32_t start = position + 1 - seedBases;
        const auto [isHere, isElsewhere] =
            sightingOf(index, query, start, seed, partnersOf(alignment, start));
        if (!isHere)
            ++(isElsewhere ? misses.foundElsewhere : misses.foundNowhere);
        else if (!isElsewhere)
            ++foundOnlyHere;
        if (foundOnlyHere + misses.foundNowhere >= seedsThatSettleIt)
            return std::nullopt;
    }
    return misses;
}

} // namespace

bool isOnWrongCopy(const Alignment& alignment, const IndexView& index, const uint64_t* query)
{
    const std::optional<Misses> misses = missesInRepeat(alignment, index, query);
    return misses && misses->foundElsewhere > misses->foundNowhere;
}

bool isParalogous(const Alignment& alignment, double identityOfPair, const IndexView& index,
                  const uint64_t* query)
{
    constexpr uint32_t longBases = 1000;
    constexpr double unlikely = 0.05;
    const uint32_t length = alignment.query.length();
    if (length < longBases && 100 - alignment.tally.identity() > 7 * (101 - identityOfPair))
        return true;
    const double expectedDifferences = length * (100 - identityOfPair) / 100;
    return expectedDifferences < unlikely && missesInRepeat(alignment, index, query);
}

} // namespace warpbench::identity
