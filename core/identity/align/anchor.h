#pragma once

#include "core/identity/align/bases.h"

namespace warpbench::identity {

constexpr uint32_t seedBases = 15;

/// One in four seeds is taken, by a hash that both its strands share.
struct SeedRoller {
    uint32_t forward = 0;
    uint32_t backward = 0;
    uint32_t knownBases = 0;

    /// Returns whether a seed that is taken ends with this base.
    WARPBENCH_HOST_DEVICE bool take(uint32_t base)
    {
        forward = (forward << 2 | codeOf(base)) & ((1U << 2 * seedBases) - 1);
        backward = backward >> 2 | (3 - codeOf(base)) << (2 * seedBases - 2);
        knownBases = isKnown(base) ? knownBases + 1 : 0;
        return knownBases >= seedBases && hash() % 4 == 0;
    }

    WARPBENCH_HOST_DEVICE bool isReverse() const { return backward < forward; }

    WARPBENCH_HOST_DEVICE uint32_t hash() const
    {
        const uint32_t mixed = smaller(forward, backward) * 0x9e37'79b1U;
        return mixed ^ mixed >> 17;
    }
};

/// A reference and its seeds, in host or GPU memory.
struct IndexView {
    const uint64_t* words;
    const uint32_t* bucketStarts;
    const uint32_t* entries; ///< Twice a seed's start, plus 1 if its hash is of its other strand. Each bucket
                             ///< is in order.
    uint32_t bucketShift;
};

/// A place at which a query and the reference are alike.
struct Anchor {
    enum class Kind : std::uint8_t { None, Unique, Repeated };

    uint32_t reference = 0;  ///< The place that faces the query's.
    std::uint8_t offset = 0; ///< In its tile.
    bool isReverse = false;
    Kind kind = Kind::None;

    bool operator==(const Anchor&) const = default;

    WARPBENCH_HOST_DEVICE bool isUnique() const { return kind == Kind::Unique; }
    WARPBENCH_HOST_DEVICE uint32_t query(uint32_t tile) const { return tile * tileBases + offset; }

    /// The same all along an alignment without gaps.
    WARPBENCH_HOST_DEVICE uint32_t diagonal(uint32_t tile) const
    {
        return isReverse ? reference + query(tile) : reference - query(tile);
    }
};

/// Known bases that match, in so many words from `offset` on, with no gap.
WARPBENCH_HOST_DEVICE uint32_t countMatches(const Reader& one, const Reader& other, uint32_t offset,
                                            uint32_t words)
{
    uint32_t count = 0;
    for (uint32_t place = offset; place < offset + words * wordBases; place += wordBases) {
        const uint64_t ours = one.word(place);
        const uint64_t theirs = other.word(place);
        count += countMarks(matchesOf(ours, theirs) & ~unknownsOf(ours, theirs));
    }
    return count;
}

/// Whether a seed matches, and the 32 bases on one side are more alike than chance would make them.
WARPBENCH_HOST_DEVICE bool isSupported(const Reader& query, const Reader& reference)
{
    constexpr uint32_t fewestMatches = 23;
    return (query.word(0) ^ reference.word(0)) << 4 == 0 &&
           (countMatches(query, reference, seedBases, 2) >= fewestMatches ||
            countMatches(query.turned(), reference.turned(), 0, 2) >= fewestMatches);
}

/// The anchor that a seed at `start` has with an entry of its bucket, or none.
WARPBENCH_HOST_DEVICE Anchor hitOf(const IndexView& index, const uint64_t* query, uint32_t start,
                                   const SeedRoller& seed, uint32_t entry)
{
    const bool isReverse = (entry % 2 == 1) != seed.isReverse();
    const uint32_t reference = entry / 2 + (isReverse ? seedBases : 0);
    if (!isSupported({query, start, false}, {index.words, reference, isReverse}))
        return {};
    return {reference, static_cast<std::uint8_t>(start % tileBases), isReverse, Anchor::Kind::Unique};
}

/// Calls `visit` with the first anchors that the seed gives, in the reference's order.
template <typename Visit>
WARPBENCH_HOST_DEVICE void forEachHit(const IndexView& index, const uint64_t* query, uint32_t start,
                                      const SeedRoller& seed, const Visit& visit)
{
    constexpr uint32_t mostHits = 48;
    const uint32_t* bucket = index.bucketStarts + (seed.hash() >> index.bucketShift);
    for (uint32_t place = bucket[0]; place < smaller(bucket[1], bucket[0] + mostHits); ++place) {
        if (const Anchor hit = hitOf(index, query, start, seed, index.entries[place]); hit.isUnique())
            visit(hit);
    }
}

/// The first seed of a tile that has one hit. Failing that, it says only whether any has several.
WARPBENCH_HOST_DEVICE Anchor findAnchor(const IndexView& index, const uint64_t* query, uint32_t tile)
{
    constexpr uint32_t mostRepeats = 8;
    SeedRoller seed;
    uint32_t repeats = 0;
    for (uint32_t position = tile * tileBases;
         position < (tile + 1) * tileBases + seedBases - 1 && repeats < mostRepeats; ++position) {
        if (!seed.take(baseAt(query, position)))
            continue;
        Anchor last;
        uint32_t count = 0;
        forEachHit(index, query, position + 1 - seedBases, seed, [&](const Anchor& hit) {
            last = hit;
            ++count;
        });
        if (count == 1)
            return last;
        repeats += count > 1 ? 1 : 0;
    }
    return {0, 0, false, repeats > 0 ? Anchor::Kind::Repeated : Anchor::Kind::None};
}

} // namespace warpbench::identity
