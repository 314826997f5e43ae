#include "core/genome/formats/difference_csv.h"

#include "core/base/error.h"
#include "core/genome/formats/text_buffer.h"
#include "core/report/csv.h"

namespace warpbench::genome {

void writeDifferencesCsv(const Alignment& alignment, std::span<const Difference> differences,
                         const Destination& destination, const std::stop_token& stop)
{
    constexpr std::size_t rowsAtOnce = 1 << 14;
    const std::unique_ptr<OutputFile> file = destination.open(Content::Text);
    file->write(
        "reference,reference_position,kind,length,reference_bases,query_bases,query,query_position,strand\n");
    for (std::size_t first = 0; first < differences.size(); first += rowsAtOnce) {
        throwIfStopped(stop);
        TextBuffer out;
        for (const Difference& difference :
             differences.subspan(first, std::min(rowsAtOnce, differences.size() - first))) {
            const DifferenceRow row(alignment, difference);
            out << csvText(alignment.reference.names[row.match.referenceRecord]) << ','
                << row.referencePosition << ',' << row.kind << ',' << difference.edit.length() << ','
                << csvText(row.referenceLetters) << ',' << csvText(row.queryLetters) << ','
                << csvText(alignment.query.names[row.match.queryRecord]) << ',' << row.queryPosition
                << (row.match.isReverse ? ",reverse\n" : ",forward\n");
        }
        file->write(out.text());
    }
    file->commit();
}

void writeBreakpointsCsv(const Alignment& alignment, std::span<const BreakpointRow> rows,
                         const Destination& destination)
{
    TextBuffer out;
    out << "kind,length,query,query_before,reference_before,position_before,query_after,reference_after,"
           "position_after\n";
    for (const BreakpointRow& row : rows) {
        out << row.kind << ',' << row.length << ',' << csvText(alignment.query.names[row.queryRecord]);
        for (const BreakpointRow::Side& side : {row.before, row.after})
            out << ',' << side.queryPosition << ','
                << csvText(alignment.reference.names[side.referenceRecord]) << ',' << side.referencePosition;
        out << '\n';
    }
    destination.write(Content::Text, QByteArrayView(out.text()));
}

} // namespace warpbench::genome
