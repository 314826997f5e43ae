#include "core/align/view/aligned_columns.h"

namespace warpbench::align {

using namespace genome;

AlignedColumns::AlignedColumns(const Alignment& alignment, std::size_t match)
    : m_alignment(alignment),
      m_match(match),
      m_edits(alignment.gapped.editsOf(match)),
      m_starts(1),
      m_reference(alignment)
{
    for (const Edit edit : m_edits)
        m_starts.emplace_back(m_starts.back()).advance(edit.kind(), edit.length());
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
    const Match& match = m_alignment.matches[m_match];
    const std::string_view letters = m_alignment.gapped.lettersOf(m_match);
    std::vector<Column> columns;
    for (uint32_t column = first; column < size() && columns.size() < count; ++column) {
        const std::size_t edit = editAt(column);
        const EditKind kind = m_edits[edit].kind();
        AlignmentCursor at = m_starts[edit];
        at.advance(kind, column - at.column);

        Column& read = columns.emplace_back(Column{kind, '-', '-', 0, 0});
        if (kind != EditKind::Insertion) {
            read.reference = m_reference.at(match.referenceRecord, match.referenceStart + at.reference);
            read.referencePosition = match.referenceStart + at.reference + 1;
        }
        if (kind != EditKind::Deletion) {
            read.query = kind == EditKind::Match ? read.reference
                                                 : letters[at.letter + (kind == EditKind::Mismatch ? 1 : 0)];
            read.queryPosition = queryPositionAt(m_alignment, m_match, at.query);
        }
    }
    return columns;
}

std::optional<uint32_t> AlignedColumns::nextDifference(uint32_t column, bool isBackward) const
{
    // Going backwards, the index wraps around past the first edit.
    for (std::size_t edit = editAt(std::min(column, size() - 1)); edit < m_edits.size();
         isBackward ? --edit : ++edit) {
        const uint32_t start = m_starts[edit].column;
        if (m_edits[edit].kind() != EditKind::Match && (isBackward ? start < column : start > column))
            return start;
    }
    return std::nullopt;
}

} // namespace warpbench::align
