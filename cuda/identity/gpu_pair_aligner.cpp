#include "core/base/parallel.h"
#include "core/identity/identity_job.h"
#include "cuda/align/gpu_driver.h"
#include "cuda/driver/shared_gpu.h"
#include "cuda/genome/seed/gpu_matcher.h"
#include "cuda/identity/pair_kernels.h"
#include "registry.h"

namespace warpbench::gpu {
namespace {

using namespace identity;

template <typename T>
uint64_t bytesOf(const std::vector<T>& values)
{
    return values.size() * sizeof(T);
}

class GpuPairAligner {
public:
    GpuPairAligner(std::optional<int> index, uint64_t memoryCapBytes) : m_shared(index, memoryCapBytes) {}
    ~GpuPairAligner() { driver().cuCtxSetCurrent.status(m_shared.gpu().context()); }
    Q_DISABLE_COPY_MOVE(GpuPairAligner)

    const Gpu& gpu() { return m_shared.gpu(); }

    /// The others are sent again for each reference.
    void keep(const std::vector<const Genome*>& genomes)
    {
        constexpr uint64_t mostBytes = uint64_t{4} << 30;
        gpu().makeCurrent();
        const uint64_t mostWords = std::min(mostBytes, gpu().availableBytes() / 2) / sizeof(uint64_t);
        uint64_t wordCount = 0;
        for (const Genome* genome : genomes) {
            if (wordCount + genome->words.size() <= mostWords)
                m_starts[genome] = std::exchange(wordCount, wordCount + genome->words.size());
        }
        m_kept.reserve(wordCount);
        for (const auto& [genome, start] : m_starts)
            driver().cuMemcpyHtoD(addressOf(m_kept.data() + start), genome->words.data(),
                                  bytesOf(genome->words));
    }

    /// A pair that does not fit a workspace goes to the CPU, which gives the same.
    std::vector<Tally> align(const SeedIndex& index, std::span<const Genome* const> queries,
                             const std::stop_token& stop)
    {
        // With more, a launch on a small card could come near a display's watchdog.
        const uint64_t mostTiles = uint64_t{gpu().multiprocessorCount()} << 13;
        std::vector<Tally> tallies;
        while (!queries.empty()) {
            throwIfStopped(stop);
            uint64_t bytes =
                bytesOf(index.genome.words) + bytesOf(index.bucketStarts) + bytesOf(index.entries);
            std::size_t count = 0;
            for (uint64_t tiles = 0; count < queries.size() && tiles < mostTiles &&
                                     (bytes += bytesFor(*queries[count])) <= m_shared.workspaceBytes();)
                tiles += queries[count++]->tileCount();
            const std::vector<Tally> more = count > 0 ? alignTogether(index, queries.first(count))
                                                      : alignOnCpu(index, queries.first(1), stop);
            tallies.insert(tallies.end(), more.begin(), more.end());
            queries = queries.subspan(more.size());
        }
        return tallies;
    }

private:
    uint64_t bytesFor(const Genome& query) const
    {
        return query.tileCount() * sizeof(Tile) + (m_starts.contains(&query) ? 0 : bytesOf(query.words)) +
               4 * SharedGpu::Turn::alignmentBytes;
    }

    std::vector<Tally> alignTogether(const SeedIndex& index, std::span<const Genome* const> queries)
    {
        const std::vector<std::vector<Tile>> tiles = launch(index, queries);
        std::vector<Tally> tallies(queries.size());
        parallelFor(queries.size(),
                    [&](std::size_t pair) { tallies[pair] = tallyOf(index, *queries[pair], tiles[pair]); });
        return tallies;
    }

    std::vector<std::vector<Tile>> launch(const SeedIndex& index, std::span<const Genome* const> queries)
    {
        SharedGpu::Turn turn(m_shared);
        std::vector<PairView> pairs;
        std::vector<uint32_t> endBlocks;
        uint32_t blocks = 0;
        for (const Genome* query : queries) {
            const auto kept = m_starts.find(query);
            const uint32_t tiles = query->tileCount();
            pairs.push_back(
                {kept != m_starts.end() ? m_kept.data() + kept->second : turn.upload<uint64_t>(query->words),
                 turn.take<Tile>(tiles), tiles});
            endBlocks.push_back(
                blocks += static_cast<uint32_t>(divideRoundingUp(tiles, StepPairsArguments::blockItems)));
        }
        StepPairsArguments arguments{{turn.upload<uint64_t>(index.genome.words),
                                      turn.upload<uint32_t>(index.bucketStarts),
                                      turn.upload<uint32_t>(index.entries), index.bucketShift},
                                     turn.upload<PairView>(pairs),
                                     turn.upload<uint32_t>(endBlocks),
                                     static_cast<uint32_t>(pairs.size()),
                                     0};
        for (; arguments.step < PairView::stepCount; ++arguments.step)
            turn.launch(m_kernels, uint64_t{blocks} * StepPairsArguments::blockItems, arguments);

        std::vector<std::vector<Tile>> tiles;
        for (const PairView& pair : pairs)
            turn.download<Tile>(pair.tiles, tiles.emplace_back(pair.tileCount));
        return tiles;
    }

    SharedGpu m_shared;
    Module m_kernels{"pair_kernels"};
    DeviceBuffer<uint64_t> m_kept{m_shared.gpu()};
    std::map<const Genome*, uint64_t> m_starts; ///< Of those that are kept.
};

PairGpu openGpu(std::optional<int> index, uint64_t memoryCapBytes)
{
    const auto aligner = std::make_shared<GpuPairAligner>(index, memoryCapBytes);
    const auto load = [aligner](const std::vector<const Genome*>& genomes) -> PairAligner {
        aligner->keep(genomes);
        return std::bind_front(&GpuPairAligner::align, aligner);
    };
    return {load, [aligner] { return deviceInfoOf(aligner->gpu()); }};
}

} // namespace
} // namespace warpbench::gpu

warpbench::Job warpbench::identity::Registration::job()
{
    return [](const QJsonObject& settings, const JobContext& context) {
        return runIdentity(Settings::fromJson(settings), {align::gpuDriver(), gpu::openGpu}, context);
    };
}
