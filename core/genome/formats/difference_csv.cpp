#include "core/genome/formats/difference_csv.h"

#include "core/genome/formats/text_buffer.h"
#include "core/output/file_content.h"
#include "core/report/csv.h"

namespace warpbench::genome {

void writeDifferencesCsv(const AlignmentSet& set, std::span<const Difference> differences,
                         const Destination& destination, const std::stop_token& stop)
{
    constexpr std::size_t rowsAtOnce = 1 << 14;
    const std::unique_ptr<OutputFile> file = destination.open(Content::Differences);
    file->write(csvHeader::differences);
    for (std::size_t first = 0; first < differences.size(); first += rowsAtOnce) {
        throwIfStopped(stop);
        TextBuffer out;
        for (const Difference& difference :
             differences.subspan(first, std::min(rowsAtOnce, differences.size() - first))) {
            const DifferenceRow row(set, difference);
            out << csvText(set.reference.names[row.alignment.reference.record]) << ','
                << row.referencePosition << ',' << row.kind << ',' << difference.edit.length() << ','
                << csvText(row.referenceLetters) << ',' << csvText(row.queryLetters) << ','
                << csvText(set.query.names[row.alignment.query.record]) << ',' << row.queryPosition
                << (row.alignment.isReverse ? ",reverse\n" : ",forward\n");
        }
        file->write(out.text());
    }
    file->commit();
}

void writeBreakpointsCsv(const AlignmentSet& set, std::span<const Breakpoint> rows,
                         const Destination& destination)
{
    TextBuffer out;
    out << csvHeader::breakpoints;
    for (const Breakpoint& row : rows) {
        out << row.kindName() << ',' << row.length << ',' << csvText(set.query.names[row.queryRecord]);
        for (const Breakpoint::Side& side : {row.before, row.after})
            out << ',' << side.queryPosition << ',' << csvText(set.reference.names[side.referenceRecord])
                << ',' << side.referencePosition;
        out << '\n';
    }
    destination.write(Content::Differences, QByteArrayView(out.text()));
}

} // namespace warpbench::genome
