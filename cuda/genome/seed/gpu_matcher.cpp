#include "cuda/genome/seed/gpu_matcher.h"

#include "core/base/error.h"
#include "cuda/genome/seed/gpu_index.h"
#include "cuda/genome/seed/key_sample.h"
#include "cuda/genome/seed/search_kernels.h"

namespace warpbench::gpu {
namespace {

using genome::RawMatch;
using genome::SearchLimits;

/// The GPU memory in which one window of query positions is searched.
struct Workspace {
    static constexpr uint64_t bytesPerPosition = sizeof(genome::Range) + sizeof(uint32_t) + sizeof(uint64_t);
    static constexpr uint32_t positionsPerMatch = 4;

    /// Counts have one place more than there are positions, where their sum is the total.
    Workspace(Gpu& gpu, SearchLimits searchLimits)
        : limits(searchLimits),
          ranges(gpu, limits.windowPositions),
          counts(gpu, limits.windowPositions + 1),
          matchesBefore(gpu, counts.size()),
          matches(gpu, limits.blockMatches)
    {
    }

    SearchLimits limits;
    DeviceBuffer<genome::Range> ranges;
    DeviceBuffer<uint32_t> counts;
    DeviceBuffer<uint64_t> matchesBefore;
    DeviceBuffer<RawMatch> matches;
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

    void search(const genome::PackedText& query, const genome::SearchOptions& options, const MatchSink& sink,
                const std::stop_token& stop) override
    {
        const genome::SearchView view = genome::searchView(m_index.view(), upload(query), options);
        m_searchedWords = query.words();
        const Workspace& space = *m_workspace;
        genome::forEachWindow(query, space.limits, [&](uint32_t begin, uint32_t end) {
            throwIfStopped(stop);
            const uint32_t size = end - begin;
            m_module.launch(
                size, FindSeedsArguments{{}, view, space.ranges.data(), space.counts.data(), begin, size});
            clear(space.counts.data() + size, 1);
            m_primitives.exclusiveSum(space.counts.data(), space.matchesBefore.data(), size + 1);

            const auto expand = [&](uint64_t first, std::span<RawMatch> matches) {
                throwIfStopped(stop);
                const auto count = static_cast<uint32_t>(matches.size());
                m_module.launch(count, ExpandSeedsArguments{{},
                                                            view,
                                                            space.ranges.data(),
                                                            space.matchesBefore.data(),
                                                            space.matches.data(),
                                                            first,
                                                            count,
                                                            begin,
                                                            size});
                space.matches.download(matches);
            };
            genome::handOnMatches(download(space.matchesBefore.data() + size), end, space.limits, expand,
                                  sink);
        });
    }

    Gpu& gpu() override { return m_gpu; }

    ResidentTexts keepOnly(std::span<const uint64_t> reference, std::span<const uint64_t> query) override
    {
        m_workspace.reset();
        ResidentTexts resident;
        if (isSame(query, m_searchedWords))
            resident.query = m_query.words();
        else
            releaseSearchMemory();
        resident.reference =
            isSame(reference, m_indexedWords) ? m_index.view().text.words : copyInPlaceOfIndex(reference);
        return resident;
    }

    genome::DeviceInfo deviceInfo() const override { return deviceInfoOf(m_gpu); }

private:
    const uint64_t* copyInPlaceOfIndex(std::span<const uint64_t> reference)
    {
        if (!isSame(reference, m_copiedWords)) {
            m_index.release();
            m_indexedWords = {};
            m_copiedWords = reference;
            m_referenceCopy.upload(m_copiedWords);
        }
        return m_referenceCopy.data();
    }

    void releaseSearchMemory()
    {
        m_workspace.reset();
        m_query.release();
        m_searchedWords = {};
    }

    /// A record must be on the GPU whole, so when a longer one comes the workspace makes way for it.
    genome::TextView upload(const genome::PackedText& query)
    {
        if (m_workspace && m_query.hasRoomFor(query))
            return m_query.upload(query);
        releaseSearchMemory();
        m_gpu.requireMemory(DeviceText::bytesFor(query) + smallestWindow * bytesPerWindowPosition,
                            "Searching the longest query record");
        const genome::TextView view = m_query.upload(query);
        m_workspace = std::make_unique<Workspace>(m_gpu, m_fixedLimits.value_or(chooseLimits(query)));
        return view;
    }

    /// Launches are sized by the multiprocessor, so that on any card they last milliseconds, far from the
    /// two seconds of a display's watchdog. The workspace also stays in proportion to the two texts.
    SearchLimits chooseLimits(const genome::PackedText& query) const
    {
        const uint64_t inProportion = std::max({m_index.view().text.size / 2, query.size() / 8, 1U << 16});
        const auto positions =
            static_cast<uint32_t>(std::min({uint64_t{m_gpu.multiprocessorCount()} << 17, inProportion,
                                            m_gpu.availableBytes() / bytesPerWindowPosition}));
        return {positions, positions / Workspace::positionsPerMatch};
    }

    static constexpr uint64_t smallestWindow = 1024;

    /// Rounded up, which leaves room for the scan's own memory.
    static constexpr uint64_t bytesPerWindowPosition =
        Workspace::bytesPerPosition + sizeof(RawMatch) / Workspace::positionsPerMatch + 1;

    Gpu m_gpu;
    uint64_t m_memoryBytes = m_gpu.availableBytes();
    std::optional<SearchLimits> m_fixedLimits;
    Primitives m_primitives{m_gpu};
    Module m_module{"search_kernels"};
    GpuIndex m_index{m_gpu, m_primitives};
    std::span<const uint64_t> m_indexedWords; ///< On the host, as are the next.
    std::span<const uint64_t> m_copiedWords;
    std::span<const uint64_t> m_searchedWords;
    DeviceBuffer<uint64_t> m_referenceCopy{m_gpu};
    DeviceText m_query{m_gpu};
    std::unique_ptr<Workspace> m_workspace;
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
