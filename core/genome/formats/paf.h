#pragma once

#include "core/genome/extend/placement.h"
#include "core/genome/formats/text_buffer.h"

namespace warpbench::genome {

/// An empty column would shift the others for readers that split on blanks.
inline std::string_view columnName(std::string_view name)
{
    return name.empty() ? "*" : name;
}

/// A PAF row, up to where its CIGAR begins.
inline void appendPafColumns(TextBuffer& out, const Placement& placement, const RecordTable& reference,
                             const RecordTable& query)
{
    const auto appendRange = [&](const RecordTable& records, const RecordRange& range) {
        out << columnName(records.names[range.record]) << '\t' << records.length(range.record) << '\t'
            << range.begin << '\t' << range.end << '\t';
    };
    appendRange(query, placement.query);
    out << (placement.isReverse ? '-' : '+') << '\t';
    appendRange(reference, placement.reference);
    out << placement.counts.identical << '\t' << placement.counts.columns()
        << "\t255\tNM:i:" << placement.counts.errors() << "\tcg:Z:";
}

inline void appendCigar(TextBuffer& out, std::span<const Edit> edits)
{
    for (const Edit edit : edits)
        out << edit.length() << edit.cigarLetter();
}

} // namespace warpbench::genome
