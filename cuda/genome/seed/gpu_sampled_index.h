#pragma once

#include "core/genome/seed/sampled_index_view.h"
#include "core/genome/sequence/packed_text.h"
#include "cuda/primitives/primitives.h"

namespace warpbench::gpu {

/// Builds and owns a SampledIndexView in GPU memory.
class GpuSampledIndex {
public:
    /// `text` is on the GPU, and `kernels` are sampled_kernels. Throws an Error of code GpuMemory if it does
    /// not fit.
    GpuSampledIndex(Gpu& gpu, const Module& kernels, Primitives& primitives, const uint64_t* text,
                    uint32_t textSize, const genome::SeedShape& shape, const std::stop_token& stop);

    const genome::SampledIndexView& view() const { return m_view; }

private:
    DeviceBuffer<uint32_t> m_starts;
    DeviceBuffer<uint32_t> m_positions;
    genome::SampledIndexView m_view;
};

} // namespace warpbench::gpu
