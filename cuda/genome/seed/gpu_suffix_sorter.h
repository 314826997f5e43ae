#pragma once

#include "core/job/job.h"
#include "cuda/genome/seed/suffix_kernels.h"
#include "cuda/primitives/primitives.h"

namespace warpbench::gpu {

/// Sorts a text's suffixes by prefix doubling, as the CPU does. A radix sort needs 28 bytes for each, so it
/// takes only a part of the suffix array at a time, as large as the free memory allows.
class GpuSuffixSorter {
public:
    /// `module` has the kernels. `text` and `suffixes` are in GPU memory, and `hostText` is the same text.
    GpuSuffixSorter(Gpu& gpu, Primitives& primitives, const Module& module, const genome::TextView& hostText,
                    const genome::TextView& text, uint32_t* suffixes);

    /// The memory that it takes, with parts of up to `capacity` suffixes.
    static uint64_t bytesFor(uint32_t textSize, uint32_t capacity);

    void sort(uint32_t letterCount, const JobContext& context);

private:
    void planParts(const Gpu& gpu, const genome::TextView& hostText);
    void sortFirst(KeyRange range, FirstKey key);
    uint32_t sortTied(uint32_t depth, const std::stop_token& stop);
    void sortAndRegroup(const uint32_t* entries, uint32_t count, uint32_t keyBits);
    uint32_t selectedBefore(uint32_t number) const;

    uint32_t wordCount() const { return m_text.size / 32 + 1; }
    uint32_t rankBits() const { return static_cast<uint32_t>(std::bit_width(m_text.size)); }
    Subset subset() const { return {m_masks.data(), m_before.data()}; }
    PairArrays pairs() const { return {m_keys.data(), m_values.data()}; }

    Primitives& m_primitives;
    const Module& m_module;
    genome::TextView m_text;
    uint32_t m_capacity = 0;
    std::vector<KeyRange> m_ranges;
    std::vector<uint32_t> m_partStarts{0}; ///< In the suffix array. No group crosses one.
    DeviceBuffer<uint32_t> m_ranks;
    DeviceBuffer<uint32_t> m_heads;
    DeviceBuffer<uint32_t> m_masks;
    DeviceBuffer<uint32_t> m_before;
    DeviceBuffer<uint64_t> m_keys;   ///< Two for each suffix of a part.
    DeviceBuffer<uint32_t> m_values; ///< Two for each, and then its entry.
    SuffixOrder m_order{};
};

} // namespace warpbench::gpu
