#include "cuda/genome/seed/gpu_index.h"

#include "cuda/genome/seed/gpu_suffix_sorter.h"
#include "cuda/genome/seed/index_kernels.h"
#include "cuda/genome/seed/key_sample.h"

namespace warpbench::gpu {

GpuIndex::GpuIndex(Gpu& gpu, Primitives& primitives)
    : m_gpu(gpu), m_primitives(primitives), m_text(gpu), m_suffixes(gpu), m_bucketStarts(gpu), m_preceded(gpu)
{
}

uint64_t GpuIndex::peakBytes(uint32_t textSize, const genome::IndexShape& shape, uint32_t sortCapacity)
{
    const uint64_t suffixes = uint64_t{textSize} * sizeof(uint32_t);
    const uint64_t tables = shape.tableBytes() + shape.blockCount() * sizeof(uint32_t);
    return suffixes + std::max(GpuSuffixSorter::bytesFor(textSize, sortCapacity),
                               tables + Primitives::sortScratchBytes(sortCapacity));
}

void GpuIndex::build(const genome::PackedText& text, const genome::IndexShape& shape,
                     const JobContext& context)
{
    release();
    m_gpu.requireMemory(DeviceText::bytesFor(text) +
                            peakBytes(text.size(), shape, KeySample::usualCapacity(text.size())),
                        "Indexing this reference");
    m_textView = m_text.upload(text);
    m_shape = shape;
    m_suffixes.reserve(text.size());
    GpuSuffixSorter(m_gpu, m_primitives, m_sortModule, text.view(), m_textView, m_suffixes.data())
        .sort(shape.letterCount, context);
    m_primitives.release();
    tabulate();
}

void GpuIndex::release()
{
    m_text.release();
    m_suffixes.release();
    m_bucketStarts.release();
    m_preceded.release();
    m_primitives.release();
}

void GpuIndex::tabulate()
{
    m_bucketStarts.reserve(m_shape.bucketCount() + std::size_t{1});
    m_preceded.reserve(m_shape.blockCount());
    const DeviceBuffer<uint32_t> counts(m_gpu, m_shape.blockCount());

    clear(m_bucketStarts.data(), m_bucketStarts.size());
    const uint64_t entries = uint64_t{m_shape.blocksPerLetter} * 32;
    const uint64_t launchEntries = uint64_t{m_gpu.multiprocessorCount()} << 21;
    for (uint64_t first = 0; first < entries; first += launchEntries) {
        m_module.launch(std::min(launchEntries, entries - first),
                        TabulateArguments{{},
                                          m_textView,
                                          m_shape,
                                          static_cast<uint32_t>(first),
                                          m_suffixes.data(),
                                          m_bucketStarts.data(),
                                          m_preceded.data(),
                                          counts.data()});
    }
    m_primitives.exclusiveSum(m_bucketStarts.data(), m_bucketStarts.data(), m_bucketStarts.size());
    m_primitives.exclusiveSum(counts.data(), counts.data(), counts.size());
    m_module.launch(counts.size(), JoinCountsArguments{{}, m_preceded.data(), counts.data(), counts.size()});
    driver().cuCtxSynchronize();
}

} // namespace warpbench::gpu
