#include "cuda/genome/chain/gpu_anchor_finder.h"

#include "core/base/error.h"
#include "core/genome/seed/index_view.h"
#include "cuda/genome/chain/link_kernels.h"
#include "cuda/genome/seed/gpu_sampled_index.h"
#include "cuda/genome/seed/sampled_kernels.h"

#include <map>
#include <shared_mutex>

namespace warpbench::gpu {
namespace {

using namespace genome;

class GpuAnchorFinder : public AnchorFinder {
public:
    GpuAnchorFinder(std::shared_ptr<SharedGpu> gpu, std::shared_ptr<AnchorFinder> fallback,
                    std::function<void()> onFallback)
        : m_gpu(std::move(gpu)), m_fallback(std::move(fallback)), m_onFallback(std::move(onFallback))
    {
    }

    ~GpuAnchorFinder() override { driver().cuCtxSetCurrent.status(m_gpu->gpu().context()); }
    Q_DISABLE_COPY_MOVE(GpuAnchorFinder)

    AnchorRuns find(const AnchorSearch& search, const std::stop_token& stop) override
    {
        std::shared_lock lock(m_mutex);
        while (!entryFor(search)) {
            lock.unlock();
            buildIndex(search, stop);
            lock.lock();
        }
        const GpuSampledIndex* index = entryFor(search)->index.get();
        if (!index) {
            lock.unlock();
            return m_fallback->find(search, stop);
        }
        AnchorRuns found;
        for (std::span runs = search.tiling.runs; !runs.empty();) {
            throwIfStopped(stop);
            const std::span some = firstThatFit(search.tiling, runs);
            searchRuns(search, *index, some, found);
            runs = runs.subspan(some.size());
        }
        return found;
    }

    void keepIndexes(std::span<const SeedShape> shapes) override
    {
        m_fallback->keepIndexes(shapes);
        const std::scoped_lock lock(m_mutex);
        m_gpu->gpu().makeCurrent();
        std::erase_if(m_indexes, [&](const Entry& entry) {
            return !entry.index || std::ranges::count(shapes, entry.shape) == 0;
        });
    }

private:
    struct Entry {
        const PackedText* reference;
        SeedShape shape;
        std::unique_ptr<GpuSampledIndex> index; ///< Null if it did not fit.
    };

    /// The words of the query that some tiles can read.
    static Range wordsOf(const Tiling& tiling, uint32_t firstTile, uint32_t endTile)
    {
        const QueryTile last = tiling.tiles[endTile - 1];
        return {std::max(1U, tiling.tiles[firstTile].begin / basesPerWord) - 1,
                std::min(last.limit, last.begin + 2 * QueryTile::length) / basesPerWord + 2};
    }

    /// One always does.
    std::span<const TileRun> firstThatFit(const Tiling& tiling, std::span<const TileRun> runs) const
    {
        constexpr uint64_t tileBytes = 2 * sizeof(Anchor) * QueryTile::maxAnchors + 32;
        const uint32_t first = runs.front().firstTile;
        return {runs.begin(), std::ranges::partition_point(runs, [&](const TileRun& run) {
                    const Range words = wordsOf(tiling, first, run.endTile);
                    return (run.endTile - first) * tileBytes + uint64_t{words.end - words.begin} * 8 <=
                           m_gpu->workspaceBytes();
                })};
    }

    const Entry* entryFor(const AnchorSearch& search) const
    {
        const auto found = std::ranges::find_if(m_indexes, [&](const Entry& entry) {
            return entry.reference == &search.reference && entry.shape == search.seeds.shape;
        });
        return found == m_indexes.end() ? nullptr : &*found;
    }

    void buildIndex(const AnchorSearch& search, const std::stop_token& stop)
    {
        const std::scoped_lock lock(m_mutex);
        if (entryFor(search))
            return;
        Gpu& gpu = m_gpu->gpu();
        gpu.makeCurrent();
        std::unique_ptr<GpuSampledIndex> index;
        try {
            DeviceBuffer<uint64_t>& text = m_texts.try_emplace(&search.reference, gpu).first->second;
            if (text.size() == 0)
                text.upload(search.reference.words());
            index = std::make_unique<GpuSampledIndex>(gpu, m_seedKernels, m_primitives, text.data(),
                                                      search.reference.size(), search.seeds.shape, stop);
        } catch (const Error& error) {
            if (error.code() != ErrorCode::GpuMemory)
                throw;
            std::exchange(m_onFallback, [] {})();
        }
        m_indexes.push_back({&search.reference, search.seeds.shape, std::move(index)});
    }

    void searchRuns(const AnchorSearch& search, const GpuSampledIndex& index, std::span<const TileRun> runs,
                    AnchorRuns& found)
    {
        std::vector<Range> ranges(runs.size());
        BulkVector<Anchor> all;
        {
            SharedGpu::Turn turn(*m_gpu);
            const uint32_t first = runs.front().firstTile;
            const uint32_t count = runs.back().endTile - first;
            const uint64_t placeCount = uint64_t{count} * QueryTile::maxAnchors;
            const Range words = wordsOf(search.tiling, first, first + count);
            const uint64_t* query =
                turn.upload(search.query.words().first(words.end).subspan(words.begin)) - words.begin;
            const QueryTile* tiles = turn.upload(std::span(search.tiling.tiles).subspan(first, count));
            const TileRun* deviceRuns = turn.upload(runs);
            auto* byTile = turn.take<Anchor>(placeCount);
            auto* anchors = turn.take<Anchor>(placeCount);
            auto* counts = turn.take<uint32_t>(count);
            auto* deviceRanges = turn.take<Range>(runs.size());
            uint32_t* anchorCount = turn.takeCounter();

            turn.launch(m_seedKernels, count,
                        SearchTilesArguments{index.view(), search.seeds, query, tiles, byTile, counts});
            turn.launch(m_linkKernels, runs.size(),
                        LinkAnchorsArguments{byTile, counts, deviceRuns, anchors, anchorCount, deviceRanges,
                                             first, search.links});
            turn.download(deviceRanges, std::span(ranges));
            all.resize(std::ranges::max(ranges, {}, &Range::end).end);
            turn.download(anchors, std::span(all));
        }
        for (const Range range : ranges)
            found.emplace_back(all.begin() + range.begin, all.begin() + range.end);
    }

    std::shared_ptr<SharedGpu> m_gpu;
    std::shared_ptr<AnchorFinder> m_fallback;
    std::function<void()> m_onFallback;
    Primitives m_primitives{m_gpu->gpu()};
    Module m_seedKernels{"sampled_kernels"};
    Module m_linkKernels{"link_kernels"};
    std::shared_mutex m_mutex; ///< Searches share it, and a change to the indexes needs it alone.
    std::map<const PackedText*, DeviceBuffer<uint64_t>> m_texts;
    std::vector<Entry> m_indexes;
};

} // namespace

std::shared_ptr<AnchorFinder> makeGpuAnchorFinder(std::shared_ptr<SharedGpu> gpu,
                                                  std::shared_ptr<AnchorFinder> fallback,
                                                  std::function<void()> onFallback)
{
    return std::make_shared<GpuAnchorFinder>(std::move(gpu), std::move(fallback), std::move(onFallback));
}

} // namespace warpbench::gpu
