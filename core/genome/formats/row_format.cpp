#include "core/genome/formats/row_format.h"

#include "core/genome/formats/paf.h"

namespace warpbench::genome {

RowFormat::RowFormat(const Reference& reference, const FormatOptions& options)
    : m_reference(reference),
      m_options(options),
      m_showsNames(options.alwaysNames || reference.records.count() > 1),
      m_showsText(options.matchedText && options.format == OutputFormat::Mummer)
{
    for (uint32_t record = 0; record < reference.records.count(); ++record)
        m_nameWidth = std::max(m_nameWidth, reference.records.names[record].size());
    m_rowBytes = m_nameWidth + (options.format == OutputFormat::Paf ? 100 : 34);
}

void RowFormat::appendHeader(TextBuffer& out, const QueryBatch& batch, const QueryStrand& strand) const
{
    if (m_options.format != OutputFormat::Mummer)
        return;
    out << "> " << batch.records().names[strand.record];
    if (strand.isReverse)
        out << " Reverse";
    if (m_options.queryLengths)
        out << "  Len = " << strand.length;
    out << '\n';
}

void RowFormat::appendRow(TextBuffer& out, const QueryBatch& batch, const QueryStrand& strand,
                          const RawMatch& match) const
{
    if (m_options.format == OutputFormat::Mummer)
        appendMummerRow(out, strand, match);
    else
        appendPafRow(out, batch, strand, match);
}

void RowFormat::appendMummerRow(TextBuffer& out, const QueryStrand& strand, const RawMatch& match) const
{
    const RecordTable& records = m_reference.records;
    uint32_t record = 0;
    if (m_showsNames) {
        record = records.recordAt(match.reference);
        out << "  " << records.names[record];
        out.pad(m_nameWidth - records.names[record].size() + 2);
    }
    out.column(records.offsetIn(record, match.reference) + 1);
    out << "  ";
    const bool countsFromEnd = strand.isReverse && m_options.forwardPositions;
    out.column(countsFromEnd ? strand.end() - match.query : match.query - strand.start + 1);
    out << "  ";
    out.column(match.length);
    out << '\n';
    if (m_showsText) {
        for (const char letter : std::span(m_reference.letters).subspan(match.reference, match.length))
            out << toLower(letter);
        out << '\n';
    }
}

void RowFormat::appendPafRow(TextBuffer& out, const QueryBatch& batch, const QueryStrand& strand,
                             const RawMatch& match) const
{
    const uint32_t record = m_reference.records.recordAt(match.reference);
    const uint32_t start = m_reference.records.offsetIn(record, match.reference);
    const uint32_t queryStart = strand.forwardOffset(match.query, match.length);
    const Placement placement{{record, start, start + match.length},
                              {strand.record, queryStart, queryStart + match.length},
                              strand.isReverse,
                              {match.length}};
    appendPafColumns(out, placement, m_reference.records, batch.records());
    out << match.length << "=\n";
}

} // namespace warpbench::genome
