#include "core/genome/formats/row_format.h"

#include "core/base/parallel.h"
#include "core/genome/formats/gapped_format.h"

namespace warpbench::genome {
namespace {

constexpr std::size_t sliceBytes = 1 << 19;
constexpr std::size_t slicesAtOnce = 32;
constexpr std::size_t likelyHeaderBytes = 24;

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
    Alignment alignment;
    alignment.reference = {record, start, start + match.length};
    alignment.query = {strand.record, queryStart, queryStart + match.length};
    alignment.isReverse = strand.isReverse;
    alignment.quality = Alignment::noQuality;
    alignment.counts.identical = match.length;
    appendPafColumns(out, alignment, m_reference.records, batch.records());
    out << match.length << "=\n";
}

void BlockFormatter::format(const MatchBlock& block, const TextSink& sink, const std::stop_token& stop)
{
    const std::vector<Slice> slices = slice(block);
    for (std::size_t first = 0; first < slices.size(); first += slicesAtOnce) {
        std::vector<TextBuffer> texts(std::min(slicesAtOnce, slices.size() - first));
        parallelChunks(texts.size(), 1, stop, [&](std::size_t index, std::size_t /*end*/) {
            texts[index] = formatSlice(*block.batch, slices[first + index]);
        });
        sink(std::move(texts));
    }
}

std::vector<BlockFormatter::Slice> BlockFormatter::slice(const MatchBlock& block)
{
    std::vector<Slice> slices;
    const auto add = [&](std::span<const RawMatch> matches, uint32_t lastPosition, std::size_t rowBytes) {
        const uint32_t endHeader = block.batch->strandsUpTo(lastPosition);
        slices.push_back(
            {matches, m_headersDone, endHeader, rowBytes + (endHeader - m_headersDone) * likelyHeaderBytes});
        m_headersDone = endHeader;
    };

    auto begin = block.matches.begin();
    std::size_t bytes = 0;
    for (auto match = begin; match != block.matches.end(); ++match) {
        bytes += m_format.rowBytes(*match);
        if (bytes >= sliceBytes) {
            add({begin, match + 1}, match->query, std::exchange(bytes, 0));
            begin = match + 1;
        }
    }
    add({begin, block.matches.end()}, block.searchedTo, bytes);
    if (block.endsBatch())
        m_headersDone = 0;
    return slices;
}

TextBuffer BlockFormatter::formatSlice(const QueryBatch& batch, const Slice& slice) const
{
    TextBuffer out;
    out.reserve(slice.likelyBytes);
    uint32_t header = slice.firstHeader;
    const auto appendHeadersUpTo = [&](uint32_t end) {
        for (; header < end; ++header)
            m_format.appendHeader(out, batch, batch.strand(header));
    };
    if (!slice.matches.empty()) {
        StrandCursor cursor(batch, slice.matches.front().query);
        for (const RawMatch& match : slice.matches) {
            const QueryStrand& strand = cursor.advanceTo(match.query);
            appendHeadersUpTo(cursor.index() + 1);
            m_format.appendRow(out, batch, strand, match);
        }
    }
    appendHeadersUpTo(slice.endHeader);
    return out;
}

} // namespace warpbench::genome
