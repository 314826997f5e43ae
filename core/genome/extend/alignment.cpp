#include "core/genome/extend/alignment.h"

#include <array>

namespace warpbench::genome {

void appendEdit(std::vector<Edit>& edits, EditKind kind, uint32_t length)
{
    if (!edits.empty() && edits.back().kind() == kind) {
        length += edits.back().length();
        edits.pop_back();
    }
    for (; length > 0; length -= edits.back().length())
        edits.push_back(Edit::of(kind, smaller(length, Edit::maxLength)));
}

EditCounts EditCounts::of(std::span<const Edit> edits)
{
    // Sums that stay in registers, and no branches, so that the loop is vectorised.
    EditCounts counts;
    for (const Edit edit : edits) {
        const auto is = [=](EditKind kind) { return static_cast<uint32_t>(edit.kind() == kind); };
        counts.identical += edit.length() & -is(EditKind::Match);
        counts.mismatched += edit.length() & -is(EditKind::Mismatch);
        counts.inserted += edit.length() & -is(EditKind::Insertion);
        counts.deleted += edit.length() & -is(EditKind::Deletion);
        counts.insertions += is(EditKind::Insertion);
        counts.deletions += is(EditKind::Deletion);
    }
    return counts;
}

void EditCounts::add(Edit edit)
{
    constexpr std::array byKind{&EditCounts::identical, &EditCounts::mismatched, &EditCounts::inserted,
                                &EditCounts::deleted};
    this->*byKind[static_cast<std::size_t>(edit.kind())] += edit.length();
    insertions += edit.kind() == EditKind::Insertion ? 1 : 0;
    deletions += edit.kind() == EditKind::Deletion ? 1 : 0;
}

std::int64_t EditCounts::score(const Scores& scores) const
{
    const auto times = [](uint64_t count, int32_t each) { return static_cast<std::int64_t>(count) * each; };
    return times(identical, scores.match) + times(mismatched, scores.mismatch) +
           times(inserted + deleted, scores.gapExtend) +
           times(insertions + deletions, scores.gapOpen - scores.gapExtend);
}

} // namespace warpbench::genome
