#include "cuda/genome/seed/gpu_matcher.h"

#include "core/base/error.h"
#include "cuda/driver/arena.h"
#include "cuda/genome/seed/gpu_index.h"
#include "cuda/genome/seed/key_sample.h"
#include "cuda/genome/seed/search_kernels.h"
#include "cuda/genome/sequence/query_cache.h"

namespace warpbench::gpu {
namespace {

using genome::RawMatch;
using genome::SearchLimits;

/// The GPU memory in which one window of query positions is searched.
struct Workspace {
    static constexpr uint64_t bytesPerPosition = sizeof(genome::Range) + sizeof(uint32_t) + sizeof(uint64_t);
    static constexpr uint32_t positionsPerMatch = 4;

    static uint64_t bytesFor(SearchLimits limits)
    {
        return (limits.windowPositions + 1) * bytesPerPosition + limits.blockMatches * sizeof(RawMatch) +
               4 * Arena::alignmentBytes;
    }

    /// Counts have one place more than there are positions, where their sum is the total.
    Workspace(Arena memory, SearchLimits searchLimits)
        : limits(searchLimits),
          ranges(memory.take<genome::Range>(limits.windowPositions)),
          counts(memory.take<uint32_t>(limits.windowPositions + 1)),
          matchesBefore(memory.take<uint64_t>(limits.windowPositions + 1)),
          matches(memory.take<RawMatch>(limits.blockMatches))
    {
    }

    SearchLimits limits;
    genome::Range* ranges;
    uint32_t* counts;
    uint64_t* matchesBefore;
    RawMatch* matches;
};

bool isSame(std::span<const uint64_t> one, std::span<const uint64_t> other)
{
    return one.data() == other.data() && one.size() == other.size();
}

class SuffixArrayMatcher : public GpuMatcher {
public:
    SuffixArrayMatcher(std::optional<int> index, uint64_t memoryCapBytes, std::optional<SearchLimits> limits)
        : m_gpu(index, memoryCapBytes), m_fixedLimits(limits)
    {
    }

    uint64_t memoryBytes() const override { return m_memoryBytes; }

    uint64_t indexBytes(uint32_t textSize, const genome::IndexShape& shape) const override
    {
        // The finished index leaves a third of the memory to the queries and their matches.
        const uint64_t finished = uint64_t{textSize} * sizeof(uint32_t) + shape.tableBytes();
        return std::max(GpuIndex::peakBytes(textSize, shape, KeySample::usualCapacity(textSize)),
                        finished * 8 / 5);
    }

    bool canIndex(const genome::PackedText& text, const genome::IndexShape& shape) const override
    {
        const auto fits = [&](uint32_t sortCapacity) {
            return DeviceText::bytesFor(text) + GpuIndex::peakBytes(text.size(), shape, sortCapacity) <=
                   m_memoryBytes;
        };
        return fits(text.size()) || fits(KeySample(text.view()).leastCapacity());
    }

    void buildIndex(const genome::PackedText& text, const genome::IndexShape& shape,
                    const JobContext& context) override
    {
        releaseSearchMemory();
        m_referenceCopy.release();
        m_copiedWords = {};
        m_index.build(text, shape, context);
        m_indexedWords = text.words();
    }

    void expect(const genome::PackedText& query) override { m_expected = &query; }

    /// The GPU searches each window while the matches of the last are copied and handed on.
    void search(const genome::PackedText& query, const genome::SearchOptions& options, const MatchSink& sink,
                const std::stop_token& stop) override
    {
        const genome::PackedText* const next = std::exchange(m_expected, nullptr);
        const DeviceText& text = upload(query);
        const genome::SearchView view = genome::searchView(m_index.view(), text.view(), options);
        const Workspace space = makeWorkspace(query);
        const bool uploadsNext = next != nullptr && DeviceText::bytesFor(*next) < m_gpu.availableBytes() / 2;
        DeviceText* const nextText = uploadsNext ? &m_queries.add(*next) : nullptr;
        findSeeds(view, space, 0);
        if (nextText) {
            nextText->upload(*next);
            m_uploadedAhead = next;
        }

        genome::forEachWindow(query, space.limits, [&](uint32_t begin, uint32_t end) {
            throwIfStopped(stop);
            const uint64_t total = download(space.matchesBefore + (end - begin));
            const auto expand = [&](uint64_t first, std::span<RawMatch> matches) {
                throwIfStopped(stop);
                const auto count = static_cast<uint32_t>(matches.size());
                m_module.launch(count, ExpandSeedsArguments{{},
                                                            view,
                                                            space.ranges,
                                                            space.matchesBefore,
                                                            space.matches,
                                                            first,
                                                            count,
                                                            begin,
                                                            end - begin});
                driver().cuStreamSynchronize(nullptr);
                if (first + count == total)
                    findSeeds(view, space, end);
                m_gpu.copier().download(addressOf(space.matches), std::as_writable_bytes(matches));
            };
            if (total == 0)
                findSeeds(view, space, end);
            genome::handOnMatches(total, end, space.limits, expand, sink);
        });
    }

    Gpu& gpu() override { return m_gpu; }
    DeviceBuffer<std::uint8_t>& scratch() override { return m_scratch; }

    ResidentTexts makeResident(std::span<const uint64_t> reference, std::span<const uint64_t> query) override
    {
        const DeviceText* const text = m_queries.find(query);
        if (m_gpu.availableBytes() < m_memoryBytes / 4) {
            m_uploadedAhead = nullptr;
            m_queries.trim(0, 0, text);
            m_scratch.release();
        }
        return {isSame(reference, m_indexedWords) ? m_index.view().text.words : copyInPlaceOfIndex(reference),
                text ? text->view().words : nullptr};
    }

    genome::DeviceInfo deviceInfo() const override { return deviceInfoOf(m_gpu); }

private:
    const uint64_t* copyInPlaceOfIndex(std::span<const uint64_t> reference)
    {
        if (!isSame(reference, m_copiedWords)) {
            m_index.release();
            m_scratch.release();
            m_indexedWords = {};
            m_copiedWords = reference;
            m_referenceCopy.upload(m_copiedWords);
        }
        return m_referenceCopy.data();
    }

    void releaseSearchMemory()
    {
        m_scratch.release();
        m_queries.trim(0, 0);
        m_uploadedAhead = nullptr;
    }

    /// A record must be on the GPU whole, so when a long one comes all else makes way for it.
    const DeviceText& upload(const genome::PackedText& query)
    {
        constexpr std::size_t mostKept = 17; // As many as a job aligns at once, and the one being searched.
        const DeviceText* const ready =
            std::exchange(m_uploadedAhead, nullptr) == &query ? m_queries.find(query.words()) : nullptr;
        m_queries.trim(mostKept, m_memoryBytes / 32, ready);
        if (ready)
            return *ready;
        const uint64_t neededBytes = DeviceText::bytesFor(query) + smallestWindow * bytesPerWindowPosition;
        if (m_gpu.availableBytes() < 2 * neededBytes)
            releaseSearchMemory();
        m_gpu.requireMemory(neededBytes, "Searching the longest query record");
        DeviceText& text = m_queries.add(query);
        text.upload(query);
        return text;
    }

    Workspace makeWorkspace(const genome::PackedText& query)
    {
        const SearchLimits limits = m_fixedLimits.value_or(chooseLimits(query));
        if (m_gpu.availableBytes() < limits.windowPositions) // The scan needs a little too.
            m_scratch.release();
        m_scratch.reserve(Workspace::bytesFor(limits));
        return {Arena(m_scratch.data()), limits};
    }

    /// Queues the search of the window that starts at `begin`, if there is one.
    void findSeeds(const genome::SearchView& view, const Workspace& space, uint32_t begin)
    {
        const uint32_t size = std::min(space.limits.windowPositions, view.query.size - begin);
        if (size == 0)
            return;
        m_module.launch(size, FindSeedsArguments{{}, view, space.ranges, space.counts, begin, size});
        clear(space.counts + size, 1);
        m_primitives.exclusiveSum(space.counts, space.matchesBefore, size + 1);
    }

    /// Launches are sized by the multiprocessor, so that on any card they last milliseconds, far from the
    /// two seconds of a display's watchdog. The workspace also stays in proportion to the two texts.
    SearchLimits chooseLimits(const genome::PackedText& query) const
    {
        const uint64_t inProportion = std::max({m_index.view().text.size / 2, query.size() / 8, 1U << 16});
        const auto positions = static_cast<uint32_t>(
            std::min({uint64_t{m_gpu.multiprocessorCount()} << 17, inProportion,
                      (m_gpu.availableBytes() + m_scratch.size()) / bytesPerWindowPosition}));
        return {positions, positions / Workspace::positionsPerMatch};
    }

    static constexpr uint64_t smallestWindow = 2048;

    /// Rounded up, which leaves room for the scan's own memory.
    static constexpr uint64_t bytesPerWindowPosition =
        Workspace::bytesPerPosition + sizeof(RawMatch) / Workspace::positionsPerMatch + 1;

    Gpu m_gpu;
    uint64_t m_memoryBytes = m_gpu.availableBytes();
    std::optional<SearchLimits> m_fixedLimits;
    Primitives m_primitives{m_gpu};
    Module m_module{"search_kernels"};
    GpuIndex m_index{m_gpu, m_primitives};
    std::span<const uint64_t> m_indexedWords; ///< On the host, as is the next.
    std::span<const uint64_t> m_copiedWords;
    DeviceBuffer<uint64_t> m_referenceCopy{m_gpu};
    DeviceBuffer<std::uint8_t> m_scratch{m_gpu};
    QueryCache m_queries{m_gpu};
    const genome::PackedText* m_expected = nullptr;
    const genome::PackedText* m_uploadedAhead = nullptr;
};

} // namespace

std::unique_ptr<GpuMatcher> makeGpuMatcher(std::optional<int> index, std::uint64_t memoryCapBytes,
                                           std::optional<SearchLimits> limits)
{
    try {
        return std::make_unique<SuffixArrayMatcher>(index, memoryCapBytes, limits);
    } catch (const Error& error) {
        // A GPU that cannot load the kernels is of no more use than none.
        throw Error(ErrorCode::NoGpu, error.message(), error.advice());
    }
}

genome::DeviceInfo deviceInfoOf(const Gpu& gpu)
{
    const QJsonObject versions{{"gpu", gpu.card().name()},
                               {"compute_capability", gpu.card().computeCapability()},
                               {"driver_cuda", driverCudaVersion()},
                               {"kernels_cuda", QString::number(gpu.card().kernels().cuda)}};
    return {true, gpu.card().name(), versions, gpu.peakBytes()};
}

} // namespace warpbench::gpu
