#include "core/align/output/row_format.h"

namespace warpbench::align {
namespace {

/// An empty column would shift the others for readers that split on blanks.
std::string_view pafName(std::string_view name)
{
    return name.empty() ? "*" : name;
}

} // namespace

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
    out.column(match.reference - records.starts[record] + 1);
    out << "  ";
    const bool countsFromEnd = strand.isReverse && m_options.forwardPositions;
    out.column(countsFromEnd ? strand.end() - match.query : match.query - strand.start + 1);
    out << "  ";
    out.column(match.length);
    out << '\n';
    if (m_showsText) {
        for (uint32_t offset = 0; offset < match.length; ++offset)
            out << m_reference.letterAt(match.reference + offset);
        out << '\n';
    }
}

void RowFormat::appendPafRow(TextBuffer& out, const QueryBatch& batch, const QueryStrand& strand,
                             const RawMatch& match) const
{
    const RecordTable& records = m_reference.records;
    const uint32_t record = records.recordAt(match.reference);
    const uint32_t referenceStart = match.reference - records.starts[record];
    const uint32_t queryStart = strand.forwardOffset(match.query, match.length);
    out << pafName(batch.records().names[strand.record]) << '\t' << strand.length << '\t' << queryStart
        << '\t' << queryStart + match.length << '\t' << (strand.isReverse ? '-' : '+') << '\t';
    out << pafName(records.names[record]) << '\t' << records.length(record) << '\t' << referenceStart << '\t'
        << referenceStart + match.length << '\t';
    out << match.length << '\t' << match.length << "\t255\tNM:i:0\tcg:Z:" << match.length << "=\n";
}

} // namespace warpbench::align
