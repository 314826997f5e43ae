#include "core/align/view/aligned_columns.h"

namespace warpbench::align {

using namespace genome;

AlignedColumns::AlignedColumns(const MatchSet& set, std::size_t match)
    : m_alignment(set.alignments[match]), m_match(match), m_starts(1), m_reference(set)
{
    for (const Edit edit : m_alignment.edits)
        m_starts.push_back(m_starts.back().after(edit.kind(), edit.length()));
}

std::size_t AlignedColumns::editAt(uint32_t column) const
{
    return static_cast<std::size_t>(std::ranges::upper_bound(m_starts, column, {}, &AlignmentCursor::column) -
                                    m_starts.begin() - 1);
}

uint32_t AlignedColumns::columnAt(uint32_t offset) const
{
    const AlignmentCursor& start =
        *std::prev(std::ranges::upper_bound(m_starts, offset, {}, &AlignmentCursor::reference));
    return std::min(start.column + (offset - start.reference), size() - 1);
}

std::vector<AlignedColumns::Column> AlignedColumns::read(uint32_t first, uint32_t count)
{
    const RecordRange& range = m_alignment.reference;
    std::vector<Column> columns;
    for (uint32_t column = first; column < size() && columns.size() < count; ++column) {
        const std::size_t edit = editAt(column);
        const EditKind kind = m_alignment.edits[edit].kind();
        const AlignmentCursor at = m_starts[edit].after(kind, column - m_starts[edit].column);

        Column& read = columns.emplace_back(Column{kind, '-', '-', 0, 0});
        if (kind != EditKind::Insertion) {
            read.reference = m_reference.at(range.record, range.begin + at.reference);
            read.referencePosition = range.begin + at.reference + 1;
        }
        if (kind != EditKind::Deletion) {
            read.query = kind == EditKind::Match
                             ? read.reference
                             : m_alignment.letters[at.letter + (kind == EditKind::Mismatch ? 1 : 0)];
            read.queryPosition = m_alignment.queryPositionAt(at.query);
        }
    }
    return columns;
}

std::optional<uint32_t> AlignedColumns::nextDifference(uint32_t column, bool isBackward) const
{
    // Going backwards, the index wraps around past the first edit.
    for (std::size_t edit = editAt(std::min(column, size() - 1)); edit < m_alignment.edits.size();
         isBackward ? --edit : ++edit) {
        const uint32_t start = m_starts[edit].column;
        if (m_alignment.edits[edit].kind() != EditKind::Match &&
            (isBackward ? start < column : start > column))
            return start;
    }
    return std::nullopt;
}

} // namespace warpbench::align
