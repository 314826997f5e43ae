#include "core/genome/seed/cpu_index.h"

#include "core/base/parallel.h"
#include "core/genome/seed/suffix_sorter.h"

namespace warpbench::genome {

CpuIndex::CpuIndex(const PackedText& text, const IndexShape& shape, const JobContext& context)
    : m_text(text.view()),
      m_shape(shape),
      m_suffixes(m_text.size),
      m_bucketStarts(m_shape.bucketCount() + 1),
      m_preceded(m_shape.blockCount())
{
    sortSuffixes(m_text, m_shape, m_suffixes, m_bucketStarts, context);
    tabulatePreceded(context.stop);
}

void CpuIndex::tabulatePreceded(const std::stop_token& stop)
{
    const auto blocksOf = [&](std::size_t letter) {
        return std::span(m_preceded).subspan(letter * m_shape.blocksPerLetter, m_shape.blocksPerLetter);
    };
    parallelChunks(m_shape.blocksPerLetter, 1 << 12, stop, [&](std::size_t begin, std::size_t end) {
        for (uint32_t letter = 0; letter < m_shape.letterCount; ++letter)
            std::ranges::fill(blocksOf(letter).subspan(begin, end - begin), PrecededBlock{});
        constexpr std::size_t lookAhead = 32;
        for (std::size_t entry = begin * 32; entry < std::min(end * 32, m_suffixes.size()); ++entry) {
            if (entry + lookAhead < m_suffixes.size())
                prefetch(m_text.wordAddress(m_suffixes[entry + lookAhead]));
            const uint32_t letter = m_text.symbolBefore(m_suffixes[entry]);
            if (letter < m_shape.letterCount)
                blocksOf(letter)[entry / 32].mask |= 1U << (entry % 32);
        }
    });
    parallelFor(m_shape.letterCount, [&](std::size_t letter) {
        uint32_t count = 0;
        for (PrecededBlock& block : blocksOf(letter)) {
            block.before = count;
            count += countOnes(block.mask);
        }
    });
}

} // namespace warpbench::genome
