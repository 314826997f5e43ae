#pragma once

// What one thread computes for one query position, on the CPU and on the GPU.

#include "core/align/index/index_view.h"

namespace warpbench::align {

/// A match, by its positions in the two packed texts.
struct RawMatch {
    uint32_t reference;
    uint32_t query;
    uint32_t length;
};

/// One query text against one index.
struct SearchView {
    IndexView index;
    TextView query;
    uint32_t minLength;
    uint32_t uniqueOnly; ///< Whether a match's text must occur just once in the reference.

    /// For a match known to be `length` long: how far both texts go on repeating its last period.
    WARPBENCH_HOST_DEVICE uint32_t periodicSkip(uint32_t referenceStart, uint32_t queryStart,
                                                uint32_t length) const
    {
        const uint32_t inQuery = length >= stretchPeriod ? query.periodicLength(queryStart + length) : 0;
        return inQuery == 0 ? 0 : smaller(inQuery, index.text.periodicLength(referenceStart + length));
    }
};
static_assert(sizeof(SearchView) == 112);

constexpr uint32_t unlimited = 0xffffffff;

/// Measures how far two texts agree, a word at a time. A GPU thread gives it a budget of words for each call.
/// Past that it gives up, its answers mean nothing, and its whole block does the work again.
class WordComparer {
public:
    WARPBENCH_HOST_DEVICE explicit WordComparer(uint32_t wordBudget = unlimited) : m_wordBudget(wordBudget) {}

    WARPBENCH_HOST_DEVICE bool gaveUp() const { return m_wordBudget == 0; }

    /// The length of the match at two positions, given that it is at least `length`, but at most `limit`.
    WARPBENCH_HOST_DEVICE uint32_t matchLength(const SearchView& view, uint32_t reference, uint32_t query,
                                               uint32_t length, uint32_t limit)
    {
        for (uint32_t words = 0; length < limit; ++words) {
            if (words >= m_wordBudget) {
                m_wordBudget = 0;
                return length;
            }
            const uint64_t difference =
                view.index.text.word(reference + length) ^ view.query.word(query + length);
            if (difference != 0)
                return smaller(limit, length + (leadingZeros(difference) >> view.query.symbolShift));
            length += view.query.symbolsPerWord();
            if (words % 16 == 0)
                length += view.periodicSkip(reference, query, length);
        }
        return limit;
    }

private:
    uint32_t m_wordBudget;
};

/// The bucket that holds every match starting at a query position, or null if a stop comes too soon for one.
WARPBENCH_HOST_DEVICE const uint32_t* findBucket(const SearchView& view, uint32_t position)
{
    const uint64_t symbols = view.query.word(position);
    if (view.query.symbolsBeforeStop(symbols) < smaller(view.minLength, view.query.symbolsPerWord()))
        return nullptr;
    return view.index.bucketStarts + view.index.shape.bucketOf(symbols, view.query);
}

WARPBENCH_HOST_DEVICE Range bucketRange(const uint32_t* bucket)
{
    return bucket ? Range{bucket[0], bucket[1]} : Range{0, 0};
}

/// The matches that start at one query position: the `count` suffixes of `range` that are left-maximal.
struct Seed {
    Range range;
    uint32_t count;
};

/// Finds the seed of one query position by narrowing a range of suffixes to ever greater depths.
template <typename Comparer>
class SeedFinder {
public:
    WARPBENCH_HOST_DEVICE SeedFinder(const SearchView& view, uint32_t position, Comparer& comparer)
        : m_view(view),
          m_comparer(comparer),
          m_position(position),
          m_previous(view.query.symbolBefore(position))
    {
    }

    WARPBENCH_HOST_DEVICE Seed find(Range range)
    {
        for (uint32_t depth = 0;;) {
            // Stopping here, as soon as every suffix could be extended to the left, is what keeps identical
            // genomes and long repeats from costing quadratic time.
            const uint32_t count = m_view.index.countNotPreceded(range, m_previous);
            if (count == 0 || (depth >= m_view.minLength && (m_view.uniqueOnly == 0 || range.size() == 1)))
                return {range, count};

            const uint32_t target = nextDepth(depth, range);
            const Narrowed narrowed = narrow(range, depth, target);
            if (narrowed.range.size() == 0)
                return m_view.uniqueOnly != 0 ? loneLongest(range, depth, narrowed) : Seed{};
            range = narrowed.range;
            depth = target;
        }
    }

private:
    struct Comparison {
        uint32_t length;
        bool suffixIsLess;
    };

    /// The suffixes that match to a depth. If none does, `range` is empty at the place where one would be,
    /// and the lengths are those matched by its two neighbours.
    struct Narrowed {
        Range range;
        uint32_t lengthBefore;
        uint32_t lengthAfter;
    };

    /// Depths grow geometrically, so that a repeat of any length takes few rounds.
    WARPBENCH_HOST_DEVICE uint32_t nextDepth(uint32_t depth, Range range) const
    {
        uint32_t deeper = depth < unlimited / 8 ? depth * 8 : unlimited;
        if (deeper < 64)
            deeper = 64;
        return m_view.uniqueOnly != 0 && range.size() > 1 ? deeper : smaller(deeper, m_view.minLength);
    }

    WARPBENCH_HOST_DEVICE Comparison compare(uint32_t entry, uint32_t depth, uint32_t target)
    {
        const uint32_t suffix = m_view.index.suffixes[entry];
        const uint32_t length = m_comparer.matchLength(m_view, suffix, m_position, depth, target);
        return {length, length < target && m_view.index.text.symbol(suffix + length) <
                                               m_view.query.symbol(m_position + length)};
    }

    WARPBENCH_HOST_DEVICE Narrowed narrow(Range range, uint32_t depth, uint32_t target)
    {
        Narrowed result{range, 0, 0};
        Range& open = result.range;
        while (open.size() > 0) {
            const uint32_t middle = open.begin + open.size() / 2;
            const Comparison comparison = compare(middle, depth, target);
            if (comparison.length == target) {
                const auto matches = [&](uint32_t entry) {
                    return compare(entry, depth, target).length == target;
                };
                open.begin =
                    partitionPoint(open.begin, middle, [&](uint32_t entry) { return !matches(entry); });
                open.end = partitionPoint(middle + 1, open.end, matches);
                break;
            }
            if (comparison.suffixIsLess) {
                open.begin = middle + 1;
                result.lengthBefore = comparison.length;
            } else {
                open.end = middle;
                result.lengthAfter = comparison.length;
            }
        }
        return result;
    }

    /// The longest match is next to where the query would sort. It is unique if neither neighbour equals it.
    WARPBENCH_HOST_DEVICE Seed loneLongest(Range range, uint32_t depth, const Narrowed& narrowed)
    {
        const bool isBefore = narrowed.lengthBefore > narrowed.lengthAfter;
        const uint32_t length = isBefore ? narrowed.lengthBefore : narrowed.lengthAfter;
        if (length < m_view.minLength || narrowed.lengthBefore == narrowed.lengthAfter)
            return {};
        const uint32_t entry = narrowed.range.begin - (isBefore ? 1 : 0);
        const Range lone{entry, entry + 1};
        if (m_view.index.countNotPreceded(lone, m_previous) == 0)
            return {};
        const bool hasFarNeighbour = isBefore ? lone.begin > range.begin : lone.end < range.end;
        if (hasFarNeighbour && compare(isBefore ? entry - 1 : entry + 1, depth, length).length == length)
            return {};
        return {lone, 1};
    }

    const SearchView& m_view;
    Comparer& m_comparer;
    uint32_t m_position;
    uint32_t m_previous;
};

/// Match number `ordinal` of a seed, with only the length that every match is known to have.
WARPBENCH_HOST_DEVICE RawMatch matchOfSeed(const SearchView& view, uint32_t position, Range range,
                                           uint32_t ordinal)
{
    return {view.index.nthNotPreceded(range, view.query.symbolBefore(position), ordinal), position,
            view.minLength};
}

template <typename Comparer>
WARPBENCH_HOST_DEVICE uint32_t fullLength(const SearchView& view, const RawMatch& match, Comparer& comparer)
{
    return comparer.matchLength(view, match.reference, match.query, match.length, unlimited);
}

} // namespace warpbench::align
