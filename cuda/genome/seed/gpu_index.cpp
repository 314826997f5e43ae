#include "cuda/genome/seed/gpu_index.h"

#include "core/base/error.h"
#include "core/genome/seed/matcher.h"
#include "cuda/genome/seed/index_kernels.h"

namespace warpbench::gpu {

GpuIndex::GpuIndex(Gpu& gpu, Primitives& primitives)
    : m_gpu(gpu),
      m_primitives(primitives),
      m_module("index_kernels"),
      m_text(gpu),
      m_suffixes(gpu),
      m_bucketStarts(gpu),
      m_preceded(gpu)
{
}

uint64_t GpuIndex::peakBytes(uint32_t textSize, const genome::IndexShape& shape)
{
    const uint64_t size = textSize;
    const uint64_t sorting = size * (2 * sizeof(uint64_t) + 3 * sizeof(uint32_t)) + sizeof(uint32_t);
    const uint64_t tables = shape.tableBytes() + shape.blockCount() * sizeof(uint32_t);
    return size * sizeof(uint32_t) + Primitives::sortScratchBytes(textSize) + std::max(sorting, tables);
}

void GpuIndex::build(const genome::PackedText& text, const genome::IndexShape& shape,
                     const JobContext& context)
{
    release();
    m_gpu.requireMemory(DeviceText::bytesFor(text) + peakBytes(text.size(), shape),
                        "Indexing this reference");
    m_textView = m_text.upload(text);
    m_shape = shape;
    sortSuffixes(context);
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

/// Prefix doubling, as on the CPU, with all tied suffixes of a round in one radix sort.
void GpuIndex::sortSuffixes(const JobContext& context)
{
    const std::size_t size = m_textView.size;
    m_suffixes.reserve(size);
    const DeviceBuffer<uint64_t> keys(m_gpu, 2 * size);
    const DeviceBuffer<uint32_t> numbers(m_gpu, 3 * size + 1);
    PairArrays pairs{keys.data(), numbers.data()};
    PairArrays spare{keys.data() + size, numbers.data() + size};
    uint32_t* ranks = numbers.data() + 2 * size;
    uint32_t* tiedCount = numbers.data() + 3 * size;

    const auto sortRound = [&](uint32_t count, uint32_t rankBits) {
        throwIfStopped(context.stop);
        m_primitives.sortPairs(pairs, spare, count, rankBits == 0 ? 64 : 2 * rankBits);
        clear(tiedCount, 1);
        m_module.launch(
            count, RegroupArguments{
                       {}, m_textView, pairs, spare, tiedCount, ranks, m_suffixes.data(), count, rankBits});
        std::swap(pairs, spare);
        return download(tiedCount);
    };

    m_module.launch(size, FirstKeysArguments{{}, m_textView, pairs});
    uint32_t count = sortRound(m_textView.size, 0);
    const auto rankBits = static_cast<uint32_t>(std::bit_width(size));
    for (std::size_t depth = m_textView.symbolsPerWord(); count > 0; depth *= 2) {
        context.progress({genome::indexPhase, 1 - static_cast<double>(count) / static_cast<double>(size)});
        m_module.launch(count, NextKeysArguments{{}, pairs, ranks + depth, count, rankBits});
        count = sortRound(count, rankBits);
    }
}

void GpuIndex::tabulate()
{
    m_bucketStarts.reserve(m_shape.bucketCount() + std::size_t{1});
    m_preceded.reserve(m_shape.blockCount());
    const DeviceBuffer<uint32_t> counts(m_gpu, m_shape.blockCount());

    clear(m_bucketStarts.data(), m_bucketStarts.size());
    m_module.launch(uint64_t{m_shape.blocksPerLetter} * 32, TabulateArguments{{},
                                                                              m_textView,
                                                                              m_shape,
                                                                              m_suffixes.data(),
                                                                              m_bucketStarts.data(),
                                                                              m_preceded.data(),
                                                                              counts.data()});
    m_primitives.exclusiveSum(m_bucketStarts.data(), m_bucketStarts.data(), m_bucketStarts.size());
    m_primitives.exclusiveSum(counts.data(), counts.data(), counts.size());
    m_module.launch(counts.size(), JoinCountsArguments{{}, m_preceded.data(), counts.data(), counts.size()});
    driver().cuCtxSynchronize();
}

} // namespace warpbench::gpu
