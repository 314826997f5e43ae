#pragma once

// What one thread computes for one query position, on the CPU and on the GPU.

#include "core/genome/seed/index_view.h"
#include "core/genome/sequence/tandem_repeats.h"

namespace warpbench::genome {

/// A match, by its positions in the two packed texts. Only a whole reference needs 64 bits, never an index.
struct RawMatch {
    uint64_t reference;
    uint32_t query;
    uint32_t length;
};

/// Which of the matches that start at a query position are wanted.
enum class Selection : std::uint8_t {
    All,
    Unique, ///< The longest, if its text occurs once in the index.

    /// As Unique, but two copies of a longest match that is repeated, unless a match from an earlier position
    /// is known to cover it. Then every match has a reported one around it, which lets pages be compared.
    Longest,
};

struct SearchOptions {
    uint32_t minLength;
    Selection selection;
};

/// One query text against one index.
struct SearchView {
    IndexView index;
    TextView query;
    uint32_t minLength;
    Selection selection;

    /// For a match known to be `length` long: how far both texts go on repeating its last period.
    WARPBENCH_HOST_DEVICE uint32_t periodicSkip(uint32_t referenceStart, uint32_t queryStart,
                                                uint32_t length) const
    {
        return repeatedLength({query, queryStart + length}, {index.text, referenceStart + length}, length);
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
            if (isTimeToSkip(words))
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

/// The buckets of a match's next few positions hold its suffixes too, so an empty one rules it out. That
/// saves most of the reads of memory where the texts are unrelated. Bit 0 is for the position itself.
WARPBENCH_HOST_DEVICE bool mayStartMatch(const SearchView& view, uint64_t emptyBuckets)
{
    return emptyBuckets << (63 - smaller(63U, view.minLength - view.index.shape.digitCount)) == 0;
}

/// The matches that start at one query position: the `count` suffixes of `range` that are left-maximal.
struct Seed {
    Range range;
    uint32_t count;
};

/// Finds the seed of one query position by a binary search of its bucket.
///
/// The search looks only at suffixes that do not follow the query's previous symbol, since no other can start
/// a left-maximal match. So every comparison is of a real match, none is made inside one, and identical
/// genomes and long repeats do not cost quadratic time.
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

    WARPBENCH_HOST_DEVICE Seed find(Range bucket)
    {
        // Only rival suffixes make it necessary to know a match's whole length here.
        const bool needsLongest = m_view.selection != Selection::All && bucket.size() > 1;
        Range open = bucket;
        const Candidate best = findLongest(open, needsLongest ? unlimited : m_view.minLength);
        if (best.length < m_view.minLength)
            return {};
        if (needsLongest)
            return seedOfLongest(best, bucket);

        const Range range{firstMatching({open.begin, best.entry}), endOfMatching({best.entry + 1, open.end})};
        return {range, m_view.index.countNotPreceded(range, m_previous)};
    }

private:
    struct Candidate {
        uint32_t entry;
        uint32_t length;
    };

    WARPBENCH_HOST_DEVICE uint32_t pivot(Range open) const
    {
        return m_view.index.middleNotPreceded(open, m_previous);
    }

    WARPBENCH_HOST_DEVICE bool reaches(uint32_t entry, uint32_t length)
    {
        return m_comparer.matchLength(m_view, m_view.index.suffixes[entry], m_position, 0, length) == length;
    }

    /// The longest match is next to where the query would sort, so the search meets it on the way. It stops
    /// early at one that reaches `limit`, and leaves in `open` the range that holds all such.
    WARPBENCH_HOST_DEVICE Candidate findLongest(Range& open, uint32_t limit)
    {
        Candidate best{0, 0};
        uint32_t lengthBefore = 0;
        uint32_t lengthAfter = 0;
        for (uint32_t entry = pivot(open); entry != open.end; entry = pivot(open)) {
            const uint32_t suffix = m_view.index.suffixes[entry];
            const uint32_t known = smaller(lengthBefore, lengthAfter);
            const uint32_t length = m_comparer.matchLength(m_view, suffix, m_position, known, limit);
            if (length > best.length)
                best = {entry, length};
            if (length == limit)
                break;
            if (m_view.index.text.symbol(suffix + length) < m_view.query.symbol(m_position + length)) {
                open.begin = entry + 1;
                lengthBefore = length;
            } else {
                open.end = entry;
                lengthAfter = length;
            }
        }
        return best;
    }

    /// Any other occurrence of the match's text, left-maximal or not, would sort next to it.
    WARPBENCH_HOST_DEVICE Seed seedOfLongest(Candidate match, Range bucket)
    {
        Range copies{match.entry, match.entry + 1};
        if (copies.begin > bucket.begin && reaches(copies.begin - 1, match.length))
            --copies.begin;
        else if (copies.end < bucket.end && reaches(copies.end, match.length))
            ++copies.end;
        const bool isWanted = copies.size() == 1 || (m_view.selection == Selection::Longest &&
                                                     m_view.index.countNotPreceded(copies, m_previous) == 2);
        return {copies, isWanted ? copies.size() : 0};
    }

    /// Where the long enough matches begin, in a range that ends at one.
    WARPBENCH_HOST_DEVICE uint32_t firstMatching(Range open)
    {
        for (uint32_t entry = pivot(open); entry != open.end; entry = pivot(open))
            open = reaches(entry, m_view.minLength) ? Range{open.begin, entry} : Range{entry + 1, open.end};
        return open.end;
    }

    /// Where they end, in a range that begins after one.
    WARPBENCH_HOST_DEVICE uint32_t endOfMatching(Range open)
    {
        for (uint32_t entry = pivot(open); entry != open.end; entry = pivot(open))
            open = reaches(entry, m_view.minLength) ? Range{entry + 1, open.end} : Range{open.begin, entry};
        return open.begin;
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
    const uint32_t entry = view.index.nthNotPreceded(range, view.query.symbolBefore(position), ordinal);
    return {view.index.suffixes[entry], position, view.minLength};
}

template <typename Comparer>
WARPBENCH_HOST_DEVICE uint32_t fullLength(const SearchView& view, const RawMatch& match, Comparer& comparer)
{
    return comparer.matchLength(view, static_cast<uint32_t>(match.reference), match.query, match.length,
                                unlimited);
}

} // namespace warpbench::genome
