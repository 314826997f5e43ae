#include "cuda/genome/seed/gpu_sampled_index.h"

#include "core/base/error.h"
#include "cuda/genome/seed/sampled_kernels.h"

namespace warpbench::gpu {

GpuSampledIndex::GpuSampledIndex(Gpu& gpu, const Module& kernels, Primitives& primitives,
                                 const uint64_t* text, uint32_t textSize, const genome::SeedShape& shape,
                                 const std::stop_token& stop)
    : m_starts(gpu, genome::SampledIndexView::bucketCountFor(textSize, shape) + std::size_t{2}),
      m_positions(gpu),
      m_view{text, m_starts.data(), nullptr, static_cast<uint32_t>(m_starts.size() - 2), shape}
{
    const auto placeSeeds = [&] {
        const uint64_t launchPositions = uint64_t{gpu.multiprocessorCount()} << 21;
        for (uint64_t begin = 0; begin < textSize; begin += launchPositions) {
            throwIfStopped(stop);
            const auto end = static_cast<uint32_t>(std::min<uint64_t>(textSize, begin + launchPositions));
            kernels.launch(divideRoundingUp(end - begin, PlaceSeedsArguments::threadPositions),
                           PlaceSeedsArguments{{}, m_view, static_cast<uint32_t>(begin), end, textSize});
        }
    };
    clear(m_starts.data(), m_starts.size());
    placeSeeds();
    primitives.exclusiveSum(m_starts.data(), m_starts.data(), m_starts.size());
    m_positions.reserve(download(m_starts.data() + m_starts.size() - 1) + std::size_t{1});
    m_view.positions = m_positions.data();
    placeSeeds();
    kernels.launch(m_view.bucketCount, SortBucketsArguments{{}, m_view});
}

} // namespace warpbench::gpu
