#pragma once

#include "core/genome/sequence/alphabet.h"
#include "core/genome/sequence/input_options.h"
#include "core/genome/sequence/packed_text.h"
#include "core/genome/sequence/sequence_set.h"

namespace warpbench::genome {

/// One record read in one direction.
struct QueryStrand {
    uint32_t record;
    bool isReverse;
    uint32_t start; ///< In the batch's packed text.
    uint32_t length;

    uint32_t end() const { return start + length; }

    /// Where a match at a position of the packed text begins on the record as it was typed, from 0.
    uint32_t forwardOffset(uint32_t position, uint32_t matchLength) const
    {
        return isReverse ? end() - position - matchLength : position - start;
    }
};

/// Whole query records, packed as |1|1 reversed|2|2 reversed|. That is the order of the output, so
/// matches found position by position need no sorting.
class QueryBatch {
public:
    QueryBatch(SequenceSet sequences, Strands strands, const Alphabet& alphabet, const std::stop_token& stop);

    /// Frees the letters, for a job that will not call lettersOf().
    void dropLetters() { m_letters = BulkVector<char>(); }

    /// The same, for a job that keeps them longer than the batch.
    BulkVector<char> takeLetters() { return std::exchange(m_letters, {}); }

    /// As typed.
    std::string_view lettersOf(uint32_t record) const
    {
        return {m_letters.data() + m_records.starts[record], m_records.length(record)};
    }

    /// Empty if the file has none, or they are not kept.
    std::string_view qualitiesOf(uint32_t record) const
    {
        return m_qualities.empty()
                   ? std::string_view()
                   : std::string_view(m_qualities.data() + m_records.starts[record] - record - 1,
                                      m_records.length(record));
    }

    /// Those that a BAM file gave each record, as read_tags.h has them.
    void setTags(NameList tags) { m_tags = std::move(tags); }
    std::string_view tagsOf(uint32_t record) const { return record < m_tags.size() ? m_tags[record] : ""; }

    std::span<const char> letters() const { return m_letters; }
    const RecordTable& records() const { return m_records; }
    const PackedText& text() const { return m_text; }

    uint32_t strandCount() const { return m_records.count() * m_strandsPerRecord; }

    QueryStrand strand(uint32_t index) const
    {
        const uint32_t record = m_strandsPerRecord == 2 ? index / 2 : index;
        const bool isSecond = m_strandsPerRecord == 2 && index % 2 == 1;
        const uint32_t length = m_records.length(record);
        const uint32_t start = static_cast<uint32_t>(m_records.starts[record] - 1) * m_strandsPerRecord + 1;
        return {record, isSecond || m_reverseOnly, start + (isSecond ? length + 1 : 0), length};
    }

    /// How many strands start at or before a position of the packed text.
    uint32_t strandsUpTo(uint32_t position) const;

    QueryStrand strandAt(uint32_t position) const { return strand(strandsUpTo(position) - 1); }

private:
    void writeCodes(const Alphabet& alphabet, uint32_t begin, std::span<std::uint8_t> codes) const;

    RecordTable m_records;
    BulkVector<char> m_letters;
    BulkVector<char> m_qualities;
    NameList m_tags;
    uint32_t m_strandsPerRecord;
    bool m_reverseOnly;
    PackedText m_text;
};

} // namespace warpbench::genome
