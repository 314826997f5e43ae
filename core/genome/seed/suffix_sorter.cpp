#include "core/base/parallel.h"
#include "core/genome/seed/cpu_matcher.h"
#include "core/genome/seed/matcher.h"

#include <array>
#include <atomic>
#include <mutex>
#include <numeric>

namespace warpbench::genome {
namespace {

constexpr std::size_t lookAhead = 16;

/// Prefix doubling. Suffixes are first sorted by one word. Each later round sorts only the groups that are
/// still tied, by the rank of the suffix `depth` further on, and so doubles the depth.
class SuffixSorter {
public:
    SuffixSorter(const TextView& text, const IndexShape& shape, std::span<uint32_t> suffixes,
                 std::span<uint32_t> bucketStarts, const JobContext& context)
        : m_text(text),
          m_shape(shape),
          m_suffixes(suffixes),
          m_bucketStarts(bucketStarts),
          m_context(context),
          m_partShift(shape.bucketBits() - std::min(shape.bucketBits(), 12U)),
          m_ranks(text.size),
          m_startsGroup(text.size)
    {
    }

    void sort()
    {
        const std::vector<Range> parts = partition();
        std::atomic<uint32_t> done = 0;
        parallelChunks(parts.size(), 4, m_context.stop, [&](std::size_t begin, std::size_t end) {
            for (std::size_t part = begin; part < end; ++part)
                sortPart(static_cast<uint32_t>(part), parts[part]);
            report(0.1 + 0.6 * (done += parts[end - 1].end - parts[begin].begin) / m_text.size);
        });
        m_bucketStarts.back() = m_text.size;

        double left = 0.3;
        std::vector<Range> tied = rankGroups(parts);
        for (uint32_t depth = m_text.symbolsPerWord(); !tied.empty(); depth *= 2) {
            report(1 - (left *= 0.7));
            sortGroups(tied, depth);
            tied = rankGroups(tied);
        }
    }

private:
    struct Keyed {
        uint64_t key;
        uint32_t suffix;
        uint32_t bucket;
    };

    void report(double fraction) const { m_context.progress({indexPhase, fraction}); }

    uint32_t partOf(std::size_t position) const
    {
        return m_shape.bucketOf(m_text.word(static_cast<uint32_t>(position)), m_text) >> m_partShift;
    }

    /// Deals the suffixes, by their first few digits, into parts small enough to sort in a core's cache.
    std::vector<Range> partition()
    {
        std::vector<Range> parts(m_shape.bucketCount() >> m_partShift);
        const std::size_t chunkSize = std::max<std::size_t>(1 << 20, m_text.size / 256);
        std::vector cursors(divideRoundingUp(m_text.size, chunkSize), std::vector<uint32_t>(parts.size()));
        parallelChunks(m_text.size, chunkSize, m_context.stop, [&](std::size_t begin, std::size_t end) {
            for (std::vector<uint32_t>& counts = cursors[begin / chunkSize]; begin < end; ++begin)
                ++counts[partOf(begin)];
        });
        uint32_t total = 0;
        for (std::size_t part = 0; part < parts.size(); ++part) {
            parts[part].begin = total;
            for (std::vector<uint32_t>& counts : cursors)
                total += std::exchange(counts[part], total);
            parts[part].end = total;
        }
        parallelChunks(m_text.size, chunkSize, m_context.stop, [&](std::size_t begin, std::size_t end) {
            for (std::vector<uint32_t>& next = cursors[begin / chunkSize]; begin < end; ++begin)
                m_suffixes[next[partOf(begin)]++] = static_cast<uint32_t>(begin);
        });
        return parts;
    }

    /// Sorts one part by its suffixes' first words: by counting into buckets, then within each.
    void sortPart(uint32_t part, Range range)
    {
        const std::span suffixes = m_suffixes.subspan(range.begin, range.size());
        const std::span starts = m_bucketStarts.subspan(part << m_partShift, std::size_t{1} << m_partShift);
        std::ranges::fill(starts, 0);
        if (range.size() > std::max(m_text.size / 16, 1U << 16)) {
            sortInPlace(range, starts, part << m_partShift);
            return;
        }
        BulkVector<Keyed> unsorted(suffixes.size());
        for (std::size_t index = 0; index < suffixes.size(); ++index) {
            if (index + lookAhead < suffixes.size())
                prefetch(m_text.wordAddress(suffixes[index + lookAhead]));
            const uint64_t key = m_text.sortKey(suffixes[index]);
            unsorted[index] = {key, suffixes[index], m_shape.bucketOf(key, m_text) - (part << m_partShift)};
            ++starts[unsorted[index].bucket];
        }
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        BulkVector<Keyed> sorted(suffixes.size());
        for (std::size_t index = unsorted.size(); index-- > 0;)
            sorted[--starts[unsorted[index].bucket]] = unsorted[index];
        for (uint32_t& start : starts)
            start += range.begin;

        for (auto begin = sorted.begin(), end = begin; begin != sorted.end(); begin = end) {
            end = std::find_if(begin, sorted.end(),
                               [&](const Keyed& next) { return next.bucket != begin->bucket; });
            std::sort(begin, end, [](const Keyed& a, const Keyed& b) {
                return a.key != b.key ? a.key < b.key : a.suffix < b.suffix;
            });
        }
        for (std::size_t index = 0; index < sorted.size(); ++index) {
            const uint64_t key = sorted[index].key;
            suffixes[index] = sorted[index].suffix;
            m_startsGroup[range.begin + index] = {index == 0 || key != sorted[index - 1].key ||
                                                  m_text.keyHasStop(key)};
        }
    }

    /// In a run or a tandem repeat, nearly all suffixes have the key of the middle one, and need no sorting.
    /// Moves those to their place, and returns what lies before and after them. It keeps the order within
    /// each.
    template <typename Key>
    std::array<Range, 2> aroundCommonKey(Range range, const Key& keyOf)
    {
        const std::span suffixes = m_suffixes.subspan(range.begin, range.size());
        const auto common = keyOf(suffixes[suffixes.size() / 2]);
        const auto first = std::stable_partition(suffixes.begin(), suffixes.end(),
                                                 [&](uint32_t suffix) { return keyOf(suffix) < common; });
        const auto last = std::stable_partition(first, suffixes.end(),
                                                [&](uint32_t suffix) { return keyOf(suffix) == common; });
        return {Range{range.begin, range.begin + static_cast<uint32_t>(first - suffixes.begin())},
                Range{range.begin + static_cast<uint32_t>(last - suffixes.begin()), range.end}};
    }

    /// For a part that holds much of the text, as a run of N makes one. Its keys would outgrow the index.
    void sortInPlace(Range range, std::span<uint32_t> starts, uint32_t firstBucket)
    {
        for (const Range rest :
             aroundCommonKey(range, [&](uint32_t suffix) { return m_text.sortKey(suffix); }))
            std::ranges::sort(m_suffixes.subspan(rest.begin, rest.size()), {},
                              [&](uint32_t suffix) { return std::pair(m_text.sortKey(suffix), suffix); });
        uint64_t lastKey = 0;
        for (uint32_t entry = range.begin; entry < range.end; ++entry) {
            const uint64_t key = m_text.sortKey(m_suffixes[entry]);
            ++starts[m_shape.bucketOf(key, m_text) - firstBucket];
            m_startsGroup[entry] = {std::exchange(lastKey, key) != key || entry == range.begin ||
                                    m_text.keyHasStop(key)};
        }
        for (uint32_t next = range.begin; uint32_t& start : starts)
            start = std::exchange(next, next + start);
    }

    /// Calls `task` on runs of groups that are each worth a thread's while.
    void forRuns(std::span<const Range> groups, const std::function<void(std::span<const Range>)>& task) const
    {
        constexpr std::size_t entriesPerRun = 1 << 14;
        std::vector<std::size_t> bounds{0};
        for (std::size_t group = 0, entries = 0; group < groups.size(); ++group) {
            entries += groups[group].size();
            if (entries >= entriesPerRun || group + 1 == groups.size()) {
                bounds.push_back(group + 1);
                entries = 0;
            }
        }
        parallelChunks(bounds.size() - 1, 1, m_context.stop, [&](std::size_t begin, std::size_t end) {
            task(groups.subspan(bounds[begin], bounds[end] - bounds[begin]));
        });
    }

    std::vector<Range> partsToSort(std::span<const Range> groups, uint32_t depth)
    {
        constexpr uint32_t largeGroup = 256;
        std::vector<Range> parts;
        parts.reserve(groups.size());
        const auto keyOf = [&](uint32_t suffix) { return m_ranks[suffix + depth]; };
        for (const Range group : groups) {
            if (group.size() < largeGroup ||
                keyOf(m_suffixes[group.begin]) != keyOf(m_suffixes[group.begin + group.size() / 2])) {
                parts.push_back(group);
                continue;
            }
            const auto [before, after] = aroundCommonKey(group, keyOf);
            m_startsGroup[before.end] = {true};
            parts.insert(parts.end(), {before, after});
        }
        return parts;
    }

    /// Ranks change only between rounds of this, so that every thread sees those of one depth.
    void sortGroups(std::span<const Range> tied, uint32_t depth)
    {
        forRuns(tied, [&](std::span<const Range> run) {
            const std::vector<Range> groups = partsToSort(run, depth);
            // The random reads come first, in a loop so short that many are under way at once.
            BulkVector<uint64_t> keys;
            keys.reserve(std::transform_reduce(groups.begin(), groups.end(), std::size_t{0}, std::plus(),
                                               std::mem_fn(&Range::size)));
            for (const Range group : groups) {
                for (const uint32_t suffix : m_suffixes.subspan(group.begin, group.size()))
                    keys.push_back(suffix);
            }
            for (uint64_t& key : keys)
                key |= uint64_t{m_ranks[key + depth]} << 32;

            uint64_t* key = keys.data();
            for (const Range group : groups) {
                std::sort(key, key + group.size());
                for (uint32_t entry = group.begin; entry < group.end; ++entry, ++key) {
                    m_suffixes[entry] = static_cast<uint32_t>(*key);
                    m_startsGroup[entry] = {entry == group.begin || *key >> 32 != *(key - 1) >> 32};
                }
            }
        });
    }

    /// Ranks each suffix of the sorted ranges by the first entry of its group. Returns the groups still tied.
    std::vector<Range> rankGroups(std::span<const Range> sorted)
    {
        std::mutex mutex;
        std::vector<Range> tied;
        forRuns(sorted, [&](std::span<const Range> ranges) {
            std::vector<Range> found;
            for (const Range range : ranges) {
                for (Range group{range.begin, range.begin}; group.end < range.end; group.begin = group.end) {
                    do {
                        if (group.end + lookAhead < range.end)
                            prefetch(&m_ranks[m_suffixes[group.end + lookAhead]]);
                        m_ranks[m_suffixes[group.end++]] = group.begin;
                    } while (group.end < range.end && !m_startsGroup[group.end].isSet);
                    if (group.size() > 1)
                        found.push_back(group);
                }
            }
            const std::scoped_lock lock(mutex);
            tied.insert(tied.end(), found.begin(), found.end());
        });
        return tied;
    }

    /// A byte each, because threads cannot share the words of a std::vector<bool>.
    struct Flag {
        bool isSet;
    };

    TextView m_text;
    IndexShape m_shape;
    std::span<uint32_t> m_suffixes;
    std::span<uint32_t> m_bucketStarts;
    const JobContext& m_context;
    uint32_t m_partShift;
    BulkVector<uint32_t> m_ranks;
    BulkVector<Flag> m_startsGroup;
};

} // namespace

void sortSuffixes(const TextView& text, const IndexShape& shape, std::span<uint32_t> suffixes,
                  std::span<uint32_t> bucketStarts, const JobContext& context)
{
    SuffixSorter(text, shape, suffixes, bucketStarts, context).sort();
}

} // namespace warpbench::genome
