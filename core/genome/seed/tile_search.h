#pragma once

#include "core/genome/seed/sampled_index_view.h"
#include "core/genome/seed/ungapped.h"

namespace warpbench::genome {

/// A piece of a query, which one thread searches by itself.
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

/// Finds the best anchors of a tile. Its rarest seeds are tried first, so that the work on a tile is bounded,
/// and is spent on the seeds that tell the copies of a repeat apart.
class TileSearch {
public:
    /// `anchors` has room for QueryTile::maxAnchors.
    WARPBENCH_HOST_DEVICE TileSearch(const SampledIndexView& index, const SeedRules& rules,
                                     const uint64_t* query, QueryTile tile, Anchor* anchors)
        : m_index(index),
          m_rules(rules),
          m_query{query},
          m_begin(tile.begin),
          m_end(smaller(tile.limit, tile.begin + QueryTile::length + index.shape.span - 1)),
          m_anchors(anchors)
    {
    }

    /// Returns how many there are. They are in the order of the query.
    WARPBENCH_HOST_DEVICE uint32_t run()
    {
        // Each is its offset in the tile, and above that the logarithm of its bucket's size.
        // NOLINTBEGIN(modernize-avoid-c-arrays): device code has no std::array.
        std::uint16_t seeds[QueryTile::length];
        uint32_t seedCount = 0;
        forEachSeed(m_query.words, m_begin, m_end, m_index.shape, [&](uint32_t position, uint64_t hash) {
            prefetch(m_index.starts + m_index.bucketOf(hash));
            seeds[seedCount++] = static_cast<std::uint16_t>(position - m_begin);
        });
        // NOLINTEND(modernize-avoid-c-arrays)

        uint32_t rarities = 0;
        uint32_t hitting = 0;
        for (uint32_t index = 0; index < seedCount; ++index) {
            const Seed seed = seedAt(m_begin + seeds[index]);
            const bool isUsable = seed.hitCount > 0 && seed.hitCount <= SampledIndexView::maxBucketSize;
            const uint32_t rarity = isUsable ? 64 - leadingZeros(seed.hitCount - 1) : 31;
            prefetch(seed.hits);
            seeds[index] = static_cast<std::uint16_t>(seeds[index] | rarity << 8);
            rarities |= isUsable ? 1U << rarity : 0;
            hitting += seed.hitCount > 0 ? 1 : 0;
        }

        uint32_t tried = 0;
        for (uint32_t rarity = 0; rarities >> rarity != 0; ++rarity) {
            for (uint32_t index = 0; (rarities >> rarity & 1) != 0 && index < seedCount; ++index) {
                if (seeds[index] >> 8U == rarity &&
                    tryHits(seedAt(m_begin + (seeds[index] & 255U)), 3 * tried >= hitting))
                    ++tried;
            }
        }
        return finish(4 * tried < hitting);
    }

private:
    struct Seed {
        uint32_t position;
        uint64_t forward;
        uint64_t reverse;
        const uint32_t* hits;
        uint32_t hitCount;
    };

    WARPBENCH_HOST_DEVICE Seed seedAt(uint32_t position) const
    {
        const SeedShape& shape = m_index.shape;
        const uint64_t forward = shape.basesAt(m_query.from(position));
        const uint64_t reverse = shape.reverseOf(forward);
        const uint32_t* bucket = m_index.starts + m_index.bucketOf(shape.hashOf(forward, reverse));
        return {position, forward & shape.mask, reverse & shape.mask, m_index.positions + bucket[0],
                bucket[1] - bucket[0]};
    }

    /// Returns false if they are too many.
    WARPBENCH_HOST_DEVICE bool tryHits(const Seed& seed, bool areManyTried)
    {
        const uint32_t oncePlaced = areManyTried ? m_rules.rivalBudget : m_rules.hitBudget;
        if (m_hitsTried + seed.hitCount > (m_bestScore < m_rules.placedScore
                                               ? m_rules.hitBudget + SampledIndexView::maxBucketSize
                                               : oncePlaced))
            return false;
        m_hitsTried += seed.hitCount;
        const SeedShape& shape = m_index.shape;
        const StrandView reference{m_index.text};
        for (uint32_t index = 0; index < seed.hitCount; ++index) {
            const uint32_t hit = seed.hits[index];
            const uint32_t last = hit + shape.span - 1;
            if (isKnown(seed.position, hit, ~last))
                continue;
            const uint64_t bases = shape.basesAt(reference.from(hit)) & shape.mask;
            if (bases == seed.forward)
                extend(seed.position, reference.from(hit));
            else if (bases == seed.reverse)
                extend(seed.position, {m_index.text, last, true, true});
        }
        return true;
    }

    /// Whether the middle of a hit, on either strand, lies on an anchor. That spares a look at the reference.
    WARPBENCH_HOST_DEVICE bool isKnown(uint32_t position, uint32_t forward, uint32_t reverse) const
    {
        for (uint32_t index = 0; index < m_count; ++index) {
            const Anchor& anchor = m_anchors[index];
            if (anchor.reference - anchor.query == (anchor.isReverse ? reverse : forward) - position &&
                position + m_index.shape.span / 2 - anchor.query < anchor.length)
                return true;
        }
        return false;
    }

    WARPBENCH_HOST_DEVICE void extend(uint32_t position, StrandView hit)
    {
        const uint32_t half = m_index.shape.span / 2;
        const uint32_t middle = position + half;
        const UngappedMatch right = extendUngapped(hit.from(half), m_query.from(middle), m_end - middle,
                                                   m_rules.scores, m_rules.xDrop);
        const UngappedMatch left = extendUngapped(hit.before(half), m_query.before(middle), middle - m_begin,
                                                  m_rules.scores, m_rules.xDrop);
        const uint32_t first = hit.from(half - left.length).origin;
        if (left.score + right.score >= m_rules.minScore)
            keep({middle - left.length, hit.isBackward ? ~first : first,
                  static_cast<std::uint16_t>(left.length + right.length),
                  static_cast<std::int16_t>(left.score + right.score), hit.isBackward, false, 0, 0});
    }

    /// Once there is no room, the weakest is lost.
    WARPBENCH_HOST_DEVICE void keep(const Anchor& anchor)
    {
        m_bestScore = larger<int32_t>(m_bestScore, anchor.score);
        if (m_count < QueryTile::maxAnchors) {
            m_anchors[m_count++] = anchor;
            return;
        }
        Anchor* weakest = m_anchors;
        for (Anchor* other = m_anchors; other < m_anchors + m_count; ++other)
            weakest = other->score < weakest->score ? other : weakest;
        m_bestLostScore = larger<int32_t>(m_bestLostScore, smaller(anchor.score, weakest->score));
        if (anchor.score > weakest->score)
            *weakest = anchor;
    }

    /// Whether an anchor of twice its score covers nearly all of it.
    WARPBENCH_HOST_DEVICE bool isOutclassed(const Anchor& anchor) const
    {
        const uint32_t slack = anchor.length / 8U;
        for (uint32_t index = 0; 2 * anchor.score < m_bestScore && index < m_count; ++index) {
            const Anchor& other = m_anchors[index];
            if (other.score > 2 * anchor.score && other.query <= anchor.query + slack &&
                other.queryEnd() + slack >= anchor.queryEnd())
                return true;
        }
        return false;
    }

    WARPBENCH_HOST_DEVICE uint32_t finish(bool skippedMostSeeds)
    {
        uint32_t outclassed = 0;
        for (uint32_t index = 0; index < m_count; ++index)
            outclassed |= isOutclassed(m_anchors[index]) ? 1U << index : 0;
        uint32_t kept = 0;
        for (uint32_t index = 0; index < m_count; ++index) {
            if ((outclassed >> index & 1) != 0)
                continue;
            Anchor anchor = m_anchors[index];
            anchor.hasUnseenRivals = skippedMostSeeds || 10 * m_bestLostScore >= 9 * anchor.score;
            uint32_t place = kept++;
            for (; place > 0 && m_anchors[place - 1].query > anchor.query; --place)
                m_anchors[place] = m_anchors[place - 1];
            m_anchors[place] = anchor;
        }
        return kept;
    }

    const SampledIndexView& m_index;
    const SeedRules& m_rules;
    StrandView m_query;
    uint32_t m_begin;
    uint32_t m_end; ///< Its seeds begin in the tile, and may end past it.
    Anchor* m_anchors;
    uint32_t m_count = 0;
    uint32_t m_hitsTried = 0;
    int32_t m_bestScore = 0;
    int32_t m_bestLostScore = 0;
};

} // namespace warpbench::genome
