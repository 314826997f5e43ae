#include "core/genome/sequence/query_batch.h"

namespace warpbench::genome {

QueryBatch::QueryBatch(SequenceSet sequences, Strands strands, const Alphabet& alphabet,
                       const std::stop_token& stop)
    : m_records(std::move(sequences.records)),
      m_letters(std::move(sequences.letters)),
      m_qualities(std::move(sequences.qualities)),
      m_strandsPerRecord(strands == Strands::Both ? 2 : 1),
      m_reverseOnly(strands == Strands::Reverse)
{
    const uint32_t size = static_cast<uint32_t>(m_records.starts.back() - 1) * m_strandsPerRecord + 1;
    const auto source = [&](uint32_t begin, std::span<std::uint8_t> codes) {
        writeCodes(alphabet, begin, codes);
    };
    m_text = PackedText(size, alphabet.symbolShift, alphabet.queryStop(), source, stop);
}

uint32_t QueryBatch::strandsUpTo(uint32_t position) const
{
    return partitionPoint(0, strandCount(), [&](uint32_t index) { return strand(index).start <= position; });
}

void QueryBatch::writeCodes(const Alphabet& alphabet, uint32_t begin, std::span<std::uint8_t> codes) const
{
    std::ranges::fill(codes, static_cast<std::uint8_t>(alphabet.queryStop()));
    const uint32_t end = begin + static_cast<uint32_t>(codes.size());
    for (uint32_t index = std::max(1U, strandsUpTo(begin)) - 1; index < strandCount(); ++index) {
        const QueryStrand current = strand(index);
        if (current.start >= end)
            break;
        const uint32_t from = std::max(begin, current.start);
        const std::span part = codes.subspan(from - begin, std::min(end, current.end()) - from);
        const std::string_view record = lettersOf(current.record);
        if (current.isReverse)
            translateBackwards(record.data() + (current.end() - from), alphabet.complementCodes, part);
        else
            translate(record.data() + (from - current.start), alphabet.queryCodes, part);
    }
}

} // namespace warpbench::genome
