#include "core/genome/seed/cpu_matcher.h"

#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/base/vector_width.h"

namespace warpbench::genome {
namespace {

/// Owns the host memory behind an IndexView.
class CpuIndex {
public:
    CpuIndex(const PackedText& text, const IndexShape& shape, const JobContext& context)
        : m_text(text.view()),
          m_shape(shape),
          m_suffixes(m_text.size),
          m_bucketStarts(m_shape.bucketCount() + 1),
          m_preceded(m_shape.blockCount())
    {
        sortSuffixes(m_text, m_shape, m_suffixes, m_bucketStarts, context);
        tabulatePreceded(context.stop);
    }

    IndexView view() const
    {
        return {m_text, m_shape, m_suffixes.data(), m_bucketStarts.data(), m_preceded.data()};
    }

private:
    void tabulatePreceded(const std::stop_token& stop)
    {
        const auto blocksOf = [&](std::size_t letter) {
            return std::span(m_preceded).subspan(letter * m_shape.blocksPerLetter, m_shape.blocksPerLetter);
        };
        parallelChunks(m_shape.blocksPerLetter, 1 << 12, stop, [&](std::size_t begin, std::size_t end) {
            for (uint32_t letter = 0; letter < m_shape.letterCount; ++letter)
                std::ranges::fill(blocksOf(letter).subspan(begin, end - begin), PrecededBlock{});
            constexpr std::size_t lookAhead = 32;
            for (std::size_t entry = begin * 32; entry < std::min(end * 32, m_suffixes.size()); ++entry) {
                if (entry + lookAhead < m_suffixes.size())
                    prefetch(m_text.wordAddress(m_suffixes[entry + lookAhead]));
                const uint32_t letter = m_text.symbolBefore(m_suffixes[entry]);
                if (letter < m_shape.letterCount)
                    blocksOf(letter)[entry / 32].mask |= 1U << (entry % 32);
            }
        });
        parallelFor(m_shape.letterCount, [&](std::size_t letter) {
            uint32_t count = 0;
            for (PrecededBlock& block : blocksOf(letter)) {
                block.before = count;
                count += countOnes(block.mask);
            }
        });
    }

    TextView m_text;
    IndexShape m_shape;
    BulkVector<uint32_t> m_suffixes;
    BulkVector<uint32_t> m_bucketStarts;
    BulkVector<PrecededBlock> m_preceded;
};

struct PlacedSeed {
    Range range;
    uint32_t position;
    uint64_t matchesEnd; ///< The number of matches in this seed and all before it.
};

/// The search waits on memory, so each step is taken for a group of positions, and prefetches for the next.
void findSeeds(const SearchView& view, uint32_t begin, uint32_t end, std::vector<PlacedSeed>& seeds)
{
    constexpr uint32_t groupSize = 64;
    const IndexView& index = view.index;
    std::array<const uint32_t*, groupSize> buckets{};
    std::array<PlacedSeed, groupSize> open{};
    for (; begin < end; begin += groupSize) {
        const uint32_t count = std::min(groupSize, end - begin);
        for (uint32_t offset = 0; offset < count; ++offset) {
            buckets[offset] = findBucket(view, begin + offset);
            prefetch(buckets[offset]);
        }
        uint64_t empty = 0;
        for (uint32_t offset = 0; offset < count; ++offset)
            empty |= uint64_t{buckets[offset] != nullptr && bucketRange(buckets[offset]).size() == 0}
                     << offset;
        std::size_t openCount = 0;
        for (uint32_t offset = 0; offset < count; ++offset) {
            open[openCount] = {bucketRange(buckets[offset]), begin + offset, 0};
            openCount += buckets[offset] != nullptr && mayStartMatch(view, empty >> offset) ? 1 : 0;
        }
        for (const PlacedSeed& candidate : std::span(open).first(openCount)) {
            if (const uint32_t previous = view.query.symbolBefore(candidate.position);
                previous < index.shape.letterCount)
                prefetch(index.blockAddress(previous, candidate.range.begin));
            prefetch(index.suffixes + candidate.range.begin + candidate.range.size() / 2);
        }
        for (const PlacedSeed& candidate : std::span(open).first(openCount))
            prefetch(
                index.text.wordAddress(index.suffixes[candidate.range.begin + candidate.range.size() / 2]));
        for (const PlacedSeed& candidate : std::span(open).first(openCount)) {
            WordComparer comparer;
            if (const Seed seed = SeedFinder(view, candidate.position, comparer).find(candidate.range);
                seed.count > 0)
                seeds.push_back({seed.range, candidate.position, seed.count});
        }
    }
}

std::vector<PlacedSeed> findSeedsInWindow(const SearchView& view, uint32_t begin, uint32_t end,
                                          const std::stop_token& stop)
{
    constexpr std::size_t chunkSize = 1 << 13;
    std::vector<std::vector<PlacedSeed>> chunks(divideRoundingUp(end - begin, chunkSize));
    parallelChunks(end - begin, chunkSize, stop, [&](std::size_t from, std::size_t to) {
        withWidestVectors([&]<unsigned> {
            findSeeds(view, begin + static_cast<uint32_t>(from), begin + static_cast<uint32_t>(to),
                      chunks[from / chunkSize]);
        });
    });
    std::vector<PlacedSeed> seeds;
    uint64_t total = 0;
    for (const std::vector<PlacedSeed>& chunk : chunks) {
        for (const PlacedSeed& seed : chunk)
            seeds.push_back({seed.range, seed.position, total += seed.matchesEnd});
    }
    return seeds;
}

/// Fills `matches` with those of the seeds, starting at match number `first`.
void expandSeeds(const SearchView& view, std::span<const PlacedSeed> seeds, uint64_t first,
                 std::span<RawMatch> matches)
{
    auto seed = std::ranges::upper_bound(seeds, first, {}, &PlacedSeed::matchesEnd);
    for (RawMatch& match : matches) {
        if (first == seed->matchesEnd)
            ++seed;
        const uint64_t seedBegin = seed == seeds.begin() ? 0 : std::prev(seed)->matchesEnd;
        match = matchOfSeed(view, seed->position, seed->range, static_cast<uint32_t>(first++ - seedBegin));
        prefetch(view.index.text.wordAddress(static_cast<uint32_t>(match.reference) + match.length));
    }
    WordComparer comparer;
    for (RawMatch& match : matches)
        match.length = fullLength(view, match, comparer);
}

class CpuMatcher : public Matcher {
public:
    CpuMatcher(SearchLimits limits, uint64_t memoryBytes) : m_limits(limits), m_memoryBytes(memoryBytes) {}

    uint64_t memoryBytes() const override { return m_memoryBytes; }

    uint64_t indexBytes(uint32_t textSize, const IndexShape& shape) const override
    {
        constexpr uint64_t bytesPerSuffix = 2 * sizeof(uint32_t) + 1; // Its entry, its rank and a flag.
        return textSize * bytesPerSuffix + shape.tableBytes();
    }

    void buildIndex(const PackedText& text, const IndexShape& shape, const JobContext& context) override
    {
        m_index.reset();
        m_index = std::make_unique<CpuIndex>(text, shape, context);
    }

    void search(const PackedText& query, const SearchOptions& options, const MatchSink& sink,
                const std::stop_token& stop) override
    {
        const SearchView view = searchView(m_index->view(), query.view(), options);
        forEachWindow(query, m_limits, [&](uint32_t begin, uint32_t end) {
            const std::vector<PlacedSeed> seeds = findSeedsInWindow(view, begin, end, stop);
            const auto expand = [&](uint64_t first, std::span<RawMatch> matches) {
                parallelChunks(matches.size(), 512, stop, [&](std::size_t from, std::size_t to) {
                    expandSeeds(view, seeds, first + from, matches.subspan(from, to - from));
                });
            };
            handOnMatches(seeds.empty() ? 0 : seeds.back().matchesEnd, end, m_limits, expand, sink);
        });
    }

    DeviceInfo deviceInfo() const override { return cpuDeviceInfo(); }

private:
    SearchLimits m_limits;
    uint64_t m_memoryBytes;
    std::unique_ptr<CpuIndex> m_index;
};

} // namespace

std::unique_ptr<Matcher> makeCpuMatcher(SearchLimits limits, std::uint64_t memoryBytes)
{
    return std::make_unique<CpuMatcher>(limits, memoryBytes);
}

} // namespace warpbench::genome
