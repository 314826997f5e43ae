#include "cuda/genome/seed/gpu_suffix_sorter.h"

#include "core/base/error.h"
#include "core/genome/seed/matcher.h"
#include "cuda/genome/seed/key_sample.h"

namespace warpbench::gpu {

GpuSuffixSorter::GpuSuffixSorter(Gpu& gpu, Primitives& primitives, const Module& module,
                                 const genome::TextView& hostText, const genome::TextView& text,
                                 uint32_t* suffixes)
    : m_primitives(primitives),
      m_module(module),
      m_text(text),
      m_ranks(gpu),
      m_heads(gpu),
      m_masks(gpu),
      m_before(gpu),
      m_keys(gpu),
      m_values(gpu)
{
    planParts(gpu, hostText);
    m_ranks.reserve(text.size);
    for (DeviceBuffer<uint32_t>* words : {&m_heads, &m_masks, &m_before})
        words->reserve(wordCount());
    m_keys.reserve(std::size_t{2} * m_capacity);
    m_values.reserve(std::size_t{3} * m_capacity);
    m_order = {suffixes, m_ranks.data(), m_heads.data()};
}

uint64_t GpuSuffixSorter::bytesFor(uint32_t textSize, uint32_t capacity)
{
    // The scratch is the larger of the sort's and that of a scan of the words.
    return (textSize + 3 * (uint64_t{textSize} / 32 + 1)) * sizeof(uint32_t) +
           capacity * (2 * sizeof(uint64_t) + 3 * sizeof(uint32_t)) + Primitives::sortScratchBytes(capacity);
}

void GpuSuffixSorter::planParts(const Gpu& gpu, const genome::TextView& hostText)
{
    // With more, a launch on a small card could come near a display's watchdog.
    const auto most =
        static_cast<uint32_t>(std::min<uint64_t>(m_text.size, uint64_t{gpu.multiprocessorCount()} << 23));
    const auto fits = [&](uint32_t capacity) {
        return bytesFor(m_text.size, capacity) <= gpu.availableBytes();
    };
    m_capacity = partitionPoint(1, most + 1, fits) - 1;
    if (m_capacity == m_text.size) {
        m_ranges = {{0, ~uint64_t{0}}};
        return;
    }
    const KeySample sample(hostText);
    m_capacity = std::max(m_capacity, sample.leastCapacity());
    gpu.requireMemory(bytesFor(m_text.size, m_capacity), "Indexing this reference");
    m_ranges = sample.ranges(m_capacity);
}

void GpuSuffixSorter::sort(uint32_t letterCount, const JobContext& context)
{
    const FirstKey key = FirstKey::of(m_text, letterCount);
    clear(m_heads.data(), m_heads.size());
    for (const KeyRange range : m_ranges) {
        throwIfStopped(context.stop);
        context.progress({genome::indexPhase, 0.5 * m_partStarts.back() / m_text.size});
        sortFirst(range, key);
    }
    for (uint64_t depth = key.symbolCount; depth < m_text.size; depth *= 2) {
        const uint32_t count = sortTied(static_cast<uint32_t>(depth), context.stop);
        if (count == 0)
            break;
        context.progress({genome::indexPhase, 1 - 0.5 * count / m_text.size});
    }
}

void GpuSuffixSorter::sortFirst(KeyRange range, FirstKey key)
{
    m_module.launch(wordCount(), SelectRangeArguments{{}, m_text, range, subset()});
    m_primitives.exclusiveSum(m_before.data(), m_before.data(), wordCount());
    const uint32_t count = selectedBefore(m_text.size);
    if (count > m_capacity)
        throw Error(ErrorCode::GpuMemory, "Indexing this reference needs more GPU memory than was planned.",
                    "Set --gpu-memory to another size.");
    m_module.launch(wordCount(), ListSubsetArguments{{}, subset(), pairs().values, 0, count, 0, wordCount()});
    m_module.launch(count, FirstKeysArguments{{}, m_text, key, pairs(), count});
    sortAndRegroup(nullptr, count, 64);
    m_partStarts.push_back(m_partStarts.back() + count);
}

/// One round, in which neighbouring parts are sorted together as far as their ties fit. Returns how many
/// suffixes were tied.
uint32_t GpuSuffixSorter::sortTied(uint32_t depth, const std::stop_token& stop)
{
    m_module.launch(wordCount(), SelectTiedArguments{{}, m_heads.data(), subset(), m_text.size});
    m_primitives.exclusiveSum(m_before.data(), m_before.data(), wordCount());
    std::vector<uint32_t> tiedBefore(m_partStarts.size());
    for (std::size_t part = 1; part < m_partStarts.size(); ++part)
        tiedBefore[part] = selectedBefore(m_partStarts[part]);

    uint32_t* entries = m_values.data() + std::size_t{2} * m_capacity;
    for (std::size_t begin = 0, end = 0; tiedBefore[begin] < tiedBefore.back(); begin = end) {
        throwIfStopped(stop);
        while (end + 1 < tiedBefore.size() && tiedBefore[end + 1] - tiedBefore[begin] <= m_capacity)
            ++end;
        const uint32_t count = tiedBefore[end] - tiedBefore[begin];
        const uint32_t firstWord = m_partStarts[begin] / 32;
        const uint32_t words = m_partStarts[end] / 32 - firstWord + 1;
        m_module.launch(
            words, ListSubsetArguments{{}, subset(), entries, tiedBefore[begin], count, firstWord, words});
        m_module.launch(count, NextKeysArguments{{}, m_order, entries, pairs(), count, depth, rankBits()});
        sortAndRegroup(entries, count, 2 * rankBits());
    }
    return tiedBefore.back();
}

void GpuSuffixSorter::sortAndRegroup(const uint32_t* entries, uint32_t count, uint32_t keyBits)
{
    PairArrays sorted = pairs();
    PairArrays spare{sorted.keys + m_capacity, sorted.values + m_capacity};
    m_primitives.sortPairs(sorted, spare, count, keyBits);
    m_module.launch(count,
                    RegroupArguments{{}, m_order, entries, sorted, count, m_partStarts.back(), rankBits()});
}

uint32_t GpuSuffixSorter::selectedBefore(uint32_t number) const
{
    return download(m_before.data() + number / 32) +
           countOnes(download(m_masks.data() + number / 32) & ((1U << number % 32) - 1));
}

} // namespace warpbench::gpu
