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

    WARPBENCH_HOST_DEVICE bool exists() const { return kind != Kind::None; }
    WARPBENCH_HOST_DEVICE uint32_t query(uint32_t tile) const { return tile * tileBases + offset; }

    /// The same all along an alignment without gaps.
    WARPBENCH_HOST_DEVICE uint32_t diagonal(uint32_t tile) const
    {
        return isReverse ? reference + query(tile) : reference - query(tile);
    }
};

/// How far an anchor's neighbour is looked for, and so how far it is extended.
constexpr uint32_t reachTiles = 64;

/// The nearest tile on one side that has an anchor, or 0, which is blank.
template <typename Test>
WARPBENCH_HOST_DEVICE uint32_t nearestTile(uint32_t tile, int step, uint32_t tileCount, const Test& hasAnchor)
{
    for (uint32_t count = 0; count < reachTiles; ++count) {
        tile += step;
        if (tile == 0 || tile >= tileCount)
            break;
        if (hasAnchor(tile))
            return tile;
    }
    return 0;
}

/// Whether the 32 bases on either side are more alike than chance would make them.
WARPBENCH_HOST_DEVICE bool isSupported(const Reader& query, const Reader& reference)
{
    constexpr uint32_t fewestMatches = 23;
    const auto alike = [](const Reader& one, const Reader& other, uint32_t offset) {
        const uint64_t ours = one.word(offset);
        const uint64_t theirs = other.word(offset);
        return countMarks(matchesOf(ours, theirs) & ~unknownsOf(ours, theirs));
    };
    return (query.word(0) ^ reference.word(0)) << 4 == 0 &&
           (alike(query, reference, seedBases) + alike(query, reference, seedBases + wordBases) >=
                fewestMatches ||
            alike(query.turned(), reference.turned(), 0) +
                    alike(query.turned(), reference.turned(), wordBases) >=
                fewestMatches);
}

/// Calls `visit` with each anchor that the seed gives, in the reference's order.
template <typename Visit>
WARPBENCH_HOST_DEVICE void forEachHit(const IndexView& index, const uint64_t* query, uint32_t start,
                                      const SeedRoller& seed, const Visit& visit)
{
    constexpr uint32_t mostHits = 48;
    const uint32_t* bucket = index.bucketStarts + (seed.hash() >> index.bucketShift);
    for (uint32_t place = bucket[0]; place < smaller(bucket[1], bucket[0] + mostHits); ++place) {
        const bool isReverse = (index.entries[place] % 2 == 1) != seed.isReverse();
        const uint32_t reference = index.entries[place] / 2 + (isReverse ? seedBases : 0);
        if (isSupported({query, start, false}, {index.words, reference, isReverse}))
            visit(Anchor{reference, static_cast<std::uint8_t>(start % tileBases), isReverse,
                         Anchor::Kind::Unique});
    }
}

/// The first seed of a tile that has one hit. Failing that, the first hit of the first seed that has several.
WARPBENCH_HOST_DEVICE Anchor findAnchor(const IndexView& index, const uint64_t* query, uint32_t tile)
{
    constexpr uint32_t mostRepeats = 8;
    Anchor found;
    SeedRoller seed;
    uint32_t repeats = 0;
    for (uint32_t position = tile * tileBases;
         position < (tile + 1) * tileBases + seedBases - 1 && repeats < mostRepeats; ++position) {
        if (!seed.take(query[position / wordBases] >> position % wordBases * 4 & 15))
            continue;
        Anchor first;
        uint32_t count = 0;
        forEachHit(index, query, position + 1 - seedBases, seed,
                   [&](const Anchor& hit) { first = count++ == 0 ? hit : first; });
        if (count == 1)
            return first;
        if (count > 1 && repeats++ == 0) {
            found = first;
            found.kind = Anchor::Kind::Repeated;
        }
    }
    return found;
}

/// Of a repeat's copies, takes the one that goes on from a unique neighbour. An anchor that strays from two
/// neighbours which agree is in the wrong copy, and is dropped. It is for the anchors of one kind, so that
/// the unique ones can be settled first.
WARPBENCH_HOST_DEVICE Anchor settleAnchor(const IndexView& index, const uint64_t* query, const Anchor* found,
                                          uint32_t tile, uint32_t tileCount, Anchor::Kind kind)
{
    constexpr uint32_t slack = 60;
    Anchor own = found[tile];
    if (own.kind != kind)
        return own;
    const auto isUnique = [&](uint32_t other) { return found[other].kind == Anchor::Kind::Unique; };
    const uint32_t before = nearestTile(tile, -1, tileCount, isUnique);
    const uint32_t after = nearestTile(tile, 1, tileCount, isUnique);
    const auto distance = [&](const Anchor& anchor, uint32_t ownTile, uint32_t other) {
        const uint32_t shift = anchor.diagonal(ownTile) - found[other].diagonal(other);
        return other == 0 || anchor.isReverse != found[other].isReverse ? UINT32_MAX
                                                                        : smaller(shift, 0U - shift);
    };
    const auto strayOf = [&](const Anchor& anchor) {
        return smaller(distance(anchor, tile, before), distance(anchor, tile, after));
    };
    if (own.kind == Anchor::Kind::Repeated) {
        const uint32_t start = own.query(tile);
        const uint64_t bases = Reader{query, start, false}.word(0);
        SeedRoller seed;
        for (uint32_t place = 0; place < seedBases; ++place)
            seed.take(bases >> 4 * place & 15);
        forEachHit(index, query, start, seed,
                   [&](const Anchor& hit) { own = strayOf(hit) < smaller(strayOf(own), slack) ? hit : own; });
    }
    return strayOf(own) > slack && before != 0 && distance(found[before], before, after) <= slack ? Anchor()
                                                                                                  : own;
}

} // namespace warpbench::identity
