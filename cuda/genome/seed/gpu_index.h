#pragma once

#include "core/genome/seed/index_view.h"
#include "core/job/job.h"
#include "cuda/genome/sequence/device_text.h"
#include "cuda/primitives/primitives.h"

namespace warpbench::gpu {

/// Builds and owns the GPU memory behind an IndexView. It holds what a CpuIndex would.
class GpuIndex {
public:
    GpuIndex(Gpu& gpu, Primitives& primitives);

    void build(const genome::PackedText& text, const genome::IndexShape& shape, const JobContext& context);
    void release();

    genome::IndexView view() const
    {
        return {m_textView, m_shape, m_suffixes.data(), m_bucketStarts.data(), m_preceded.data()};
    }

    /// The GPU memory that building takes beside the text, if it sorts `sortCapacity` suffixes at a time.
    static uint64_t peakBytes(uint32_t textSize, const genome::IndexShape& shape, uint32_t sortCapacity);

private:
    void tabulate();

    Gpu& m_gpu;
    Primitives& m_primitives;
    Module m_sortModule{"suffix_kernels"};
    Module m_module{"index_kernels"};
    DeviceText m_text;
    genome::TextView m_textView{};
    genome::IndexShape m_shape{};
    DeviceBuffer<uint32_t> m_suffixes;
    DeviceBuffer<uint32_t> m_bucketStarts;
    DeviceBuffer<genome::PrecededBlock> m_preceded;
};

} // namespace warpbench::gpu
