#pragma once

#include "core/genome/seed/sampled_index_view.h"
#include "core/genome/seed/ungapped.h"

namespace warpbench::genome {

/// A piece of a query, which is searched by itself.
struct QueryTile {
    static constexpr uint32_t length = 256;
    static constexpr uint32_t maxAnchors = 32;

    uint32_t begin; ///< In the query's text.
    uint32_t limit; ///< Where the part of the record that is searched ends.
};

/// A seed's hit, extended without gaps as far as it matches within its tile.
struct Anchor {
    uint32_t query;

    /// What the first base is paired with. On the reverse strand its bits are flipped, so that it rises along
    /// a chain there too.
    uint32_t reference;
    std::uint16_t length;
    std::int16_t score;
    bool isReverse;
    bool hasUnseenRivals; ///< Its tile has more copies than were tried or kept.

    // These two are filled in by chaining.
    std::uint16_t link; ///< How many anchors back the one before it in its best chain is, or 0.
    int32_t chainScore; ///< Of that chain, up to here.

    WARPBENCH_HOST_DEVICE uint32_t queryEnd() const { return query + length; }
};
static_assert(sizeof(Anchor) == 20);

struct SeedRules {
    SeedShape shape;
    BaseScores scores;
    int32_t xDrop;
    int32_t minScore;     ///< Of an anchor.
    uint32_t hitBudget;   ///< Of a tile.
    int32_t placedScore;  ///< Until an anchor has this, the budget is larger by the largest bucket.
    uint32_t rivalBudget; ///< From then on it is only this, once a third of the seeds have been tried.
};

/// What the threads that search one tile share. It needs no initial values.
struct TileMemory {
    static constexpr uint32_t hitsAtOnce = 32;
    static constexpr uint32_t rarityCount = 11; ///< The logarithms of the sizes of usable buckets.
    static constexpr uint32_t maskWords = QueryTile::length / 32;

    struct Bucket {
        uint32_t first;
        uint32_t size;
    };

    // NOLINTBEGIN(modernize-avoid-c-arrays): device code has no std::array.
    Bucket buckets[QueryTile::length]; ///< Of the seed at each offset.
    uint32_t
        seeds[(rarityCount + 1) * maskWords]; ///< A bit for each offset, by rarity. The last are unusable.
    Anchor candidates[hitsAtOnce];
    Anchor anchors[QueryTile::maxAnchors];
    // NOLINTEND(modernize-avoid-c-arrays)
    uint32_t count;
    uint32_t weakest; ///< Among the anchors, once they fill their room.
    int32_t bestScore;
    int32_t bestLostScore;
};

/// A team of threads for TileSearch. On a GPU it is a warp.
struct OneThread {
    static constexpr uint32_t size = 1;

    /// Calls `task` for each index, and waits for all.
    template <typename Task>
    static void forEach(uint32_t count, Task task)
    {
        for (uint32_t index = 0; index < count; ++index)
            task(index);
    }

    static void setBits(uint32_t& word, uint32_t bits) { word |= bits; }
};

/// Finds the best anchors of a tile. Its rarest seeds are tried first, so that the work on a tile is bounded,
/// and is spent on the seeds that tell the copies of a repeat apart. All threads of the team run it alike,
/// and write only inside forEach().
template <typename Team>
class TileSearch {
public:
    WARPBENCH_HOST_DEVICE TileSearch(const SampledIndexView& index, const SeedRules& rules,
                                     const uint64_t* query, QueryTile tile, TileMemory& memory)
        : m_index(index),
          m_rules(rules),
          m_query{query},
          m_begin(tile.begin),
          m_end(smaller(tile.limit, tile.begin + QueryTile::length + index.shape.span - 1)),
          m_memory(memory)
    {
    }

    /// Leaves them in the memory, in the order of the query.
    WARPBENCH_HOST_DEVICE void run()
    {
        constexpr uint32_t words = TileMemory::maskWords;
        constexpr uint32_t usableWords = TileMemory::rarityCount * words;
        Team::forEach(usableWords + words, [&](uint32_t word) { m_memory.seeds[word] = 0; });
        Team::forEach(1, [&](uint32_t) { m_memory.count = m_memory.bestScore = m_memory.bestLostScore = 0; });
        Team::forEach(Team::size, [&](uint32_t part) { lookUpSeeds(part); });

        uint32_t hitting = 0;
        for (const uint32_t bits : m_memory.seeds)
            hitting += countOnes(bits);
        uint32_t tried = 0;
        for (uint32_t word = 0; word < usableWords; ++word) {
            for (uint32_t bits = m_memory.seeds[word]; bits != 0; bits &= bits - 1) {
                const uint32_t offset = word % words * 32 + countOnes(~bits & (bits - 1));
                tried += tryHits(offset, 3 * tried >= hitting) ? 1 : 0;
            }
        }
        finish(4 * tried < hitting);
    }

private:
    WARPBENCH_HOST_DEVICE void lookUpSeeds(uint32_t part)
    {
        constexpr uint32_t partLength = QueryTile::length / Team::size;
        const uint32_t begin = m_begin + part * partLength;
        // NOLINTBEGIN(modernize-avoid-c-arrays): device code has no std::array.
        std::uint8_t offsets[partLength];
        uint32_t count = 0;
        const uint32_t end = smaller(m_end, begin + partLength + m_index.shape.span - 1);
        forEachSeed(m_query.words, begin, end, m_index.shape, [&](uint32_t position, uint64_t hash) {
            const uint32_t bucket = m_index.bucketOf(hash);
            prefetch(m_index.starts + bucket);
            offsets[count++] = static_cast<std::uint8_t>(position - m_begin);
            m_memory.buckets[position - m_begin].first = bucket;
        });
        // NOLINTEND(modernize-avoid-c-arrays)
        for (uint32_t index = 0; index < count; ++index) {
            const uint32_t offset = offsets[index];
            const uint32_t* start = m_index.starts + m_memory.buckets[offset].first;
            const uint32_t size = start[1] - start[0];
            if (size == 0)
                continue;
            prefetch(m_index.positions + start[0]);
            m_memory.buckets[offset] = {start[0], size};
            const uint32_t rarity = smaller(64 - leadingZeros(size - 1), TileMemory::rarityCount);
            Team::setBits(m_memory.seeds[rarity * TileMemory::maskWords + offset / 32], 1U << offset % 32);
        }
    }

    /// Returns false if they are too many.
    WARPBENCH_HOST_DEVICE bool tryHits(uint32_t offset, bool areManyTried)
    {
        const TileMemory::Bucket bucket = m_memory.buckets[offset];
        const uint32_t oncePlaced = areManyTried ? m_rules.rivalBudget : m_rules.hitBudget;
        const uint32_t untilPlaced = m_rules.hitBudget + SampledIndexView::maxBucketSize;
        if (m_hitsTried + bucket.size > (m_memory.bestScore < m_rules.placedScore ? untilPlaced : oncePlaced))
            return false;
        m_hitsTried += bucket.size;
        for (uint32_t done = 0; done < bucket.size; done += TileMemory::hitsAtOnce) {
            const uint32_t* hits = m_index.positions + bucket.first + done;
            const uint32_t count = smaller(TileMemory::hitsAtOnce, bucket.size - done);
            for (uint32_t index = 0; Team::size == 1 && index < count; ++index)
                prefetchAround(hits[index]);
            Team::forEach(count, [&](uint32_t index) {
                m_memory.candidates[index] = anchorOf(m_begin + offset, hits[index]);
            });
            Team::forEach(1, [&](uint32_t) {
                for (uint32_t index = 0; index < count; ++index) {
                    if (m_memory.candidates[index].score >= m_rules.minScore)
                        keep(m_memory.candidates[index]);
                }
            });
        }
        return true;
    }

    /// An extension mostly reads on into the cache lines on both sides.
    WARPBENCH_HOST_DEVICE void prefetchAround(uint32_t hit) const
    {
        constexpr uint32_t lineWords = 8;
        const uint32_t word = larger(hit / basesPerWord, +lineWords);
        for (uint32_t line = 0; line < 3; ++line)
            prefetch(m_index.text + (word - lineWords + line * lineWords));
    }

    /// It has no score if the hit is another seed's, or is known.
    WARPBENCH_HOST_DEVICE Anchor anchorOf(uint32_t position, uint32_t hit) const
    {
        const SeedShape& shape = m_index.shape;
        const uint32_t last = hit + shape.span - 1;
        if (isKnown(position, hit, ~last))
            return {};
        const uint64_t seed = shape.basesAt(m_query.from(position));
        const uint64_t bases = shape.basesAt({m_index.text, hit});
        const bool isReverse = ((bases ^ seed) & shape.mask) != 0;
        if (isReverse && ((bases ^ shape.reverseOf(seed)) & shape.mask) != 0)
            return {};
        return extended(position, {m_index.text, isReverse ? last : hit, isReverse, isReverse});
    }

    /// Whether the middle of a hit, on either strand, lies on an anchor. That spares a look at the reference.
    WARPBENCH_HOST_DEVICE bool isKnown(uint32_t position, uint32_t forward, uint32_t reverse) const
    {
        for (uint32_t index = 0; index < m_memory.count; ++index) {
            const Anchor& anchor = m_memory.anchors[index];
            if (anchor.reference - anchor.query == (anchor.isReverse ? reverse : forward) - position &&
                position + m_index.shape.span / 2 - anchor.query < anchor.length)
                return true;
        }
        return false;
    }

    WARPBENCH_HOST_DEVICE Anchor extended(uint32_t position, StrandView hit) const
    {
        const uint32_t half = m_index.shape.span / 2;
        const uint32_t middle = position + half;
        const UngappedMatch right = extendUngapped(hit.from(half), m_query.from(middle), m_end - middle,
                                                   m_rules.scores, m_rules.xDrop);
        const UngappedMatch left = extendUngapped(hit.before(half), m_query.before(middle), middle - m_begin,
                                                  m_rules.scores, m_rules.xDrop);
        const uint32_t first = hit.from(half - left.length).origin;
        return {middle - left.length,
                hit.isBackward ? ~first : first,
                static_cast<std::uint16_t>(left.length + right.length),
                static_cast<std::int16_t>(left.score + right.score),
                hit.isBackward,
                false,
                0,
                0};
    }

    /// Once there is no room, the weakest is lost.
    WARPBENCH_HOST_DEVICE void keep(const Anchor& anchor)
    {
        TileMemory& memory = m_memory;
        memory.bestScore = larger<int32_t>(memory.bestScore, anchor.score);
        if (memory.count < QueryTile::maxAnchors) {
            memory.anchors[memory.count++] = anchor;
        } else {
            Anchor& weakest = memory.anchors[memory.weakest];
            memory.bestLostScore =
                larger<int32_t>(memory.bestLostScore, smaller(anchor.score, weakest.score));
            if (anchor.score <= weakest.score)
                return;
            weakest = anchor;
        }
        if (memory.count < QueryTile::maxAnchors)
            return;
        uint32_t least = ~0U; // The score, and below that the index.
        for (uint32_t index = 0; index < QueryTile::maxAnchors; ++index)
            least = smaller(
                least, static_cast<uint32_t>(memory.anchors[index].score) * QueryTile::maxAnchors + index);
        memory.weakest = least % QueryTile::maxAnchors;
    }

    /// Whether an anchor of twice its score covers nearly all of it.
    WARPBENCH_HOST_DEVICE bool isOutclassed(const Anchor& anchor) const
    {
        const uint32_t slack = anchor.length / 8U;
        for (uint32_t index = 0; 2 * anchor.score < m_memory.bestScore && index < m_memory.count; ++index) {
            const Anchor& other = m_memory.anchors[index];
            if (other.score > 2 * anchor.score && other.query <= anchor.query + slack &&
                other.queryEnd() + slack >= anchor.queryEnd())
                return true;
        }
        return false;
    }

    /// Drops the outclassed anchors, and sorts the rest.
    WARPBENCH_HOST_DEVICE void finish(bool skippedMostSeeds)
    {
        static_assert(TileMemory::hitsAtOnce >= QueryTile::maxAnchors);
        const uint32_t count = m_memory.count;
        Anchor* unsorted = m_memory.candidates;
        Team::forEach(count, [&](uint32_t index) {
            Anchor anchor = m_memory.anchors[index];
            anchor.hasUnseenRivals = skippedMostSeeds || 10 * m_memory.bestLostScore >= 9 * anchor.score;
            anchor.length = isOutclassed(anchor) ? 0 : anchor.length;
            unsorted[index] = anchor;
        });
        Team::forEach(1, [&](uint32_t) {
            uint32_t kept = 0;
            for (uint32_t index = 0; index < count; ++index) {
                if (unsorted[index].length > 0)
                    unsorted[kept++] = unsorted[index];
            }
            m_memory.count = kept;
        });
        Team::forEach(m_memory.count, [&](uint32_t index) {
            uint32_t place = 0;
            for (uint32_t other = 0; other < m_memory.count; ++other)
                place += unsorted[other].query < unsorted[index].query + (other < index ? 1 : 0) ? 1 : 0;
            m_memory.anchors[place] = unsorted[index];
        });
    }

    const SampledIndexView& m_index;
    const SeedRules& m_rules;
    StrandView m_query;
    uint32_t m_begin;
    uint32_t m_end; ///< Its seeds begin in the tile, and may end past it.
    TileMemory& m_memory;
    uint32_t m_hitsTried = 0;
};

} // namespace warpbench::genome
