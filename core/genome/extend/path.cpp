#include "core/genome/extend/path.h"

namespace warpbench::genome {

void Path::append(EditKind kind, uint32_t length)
{
    referenceEnd += kind == EditKind::Insertion ? 0 : length;
    queryEnd += kind == EditKind::Deletion ? 0 : length;
    if (!edits.empty() && edits.back().kind() == kind) {
        length += edits.back().length();
        edits.pop_back();
    }
    for (; length > 0; length -= edits.back().length())
        edits.push_back(Edit::of(kind, smaller(length, Edit::maxLength)));
}

EditCounts EditCounts::of(std::span<const Edit> edits)
{
    EditCounts counts;
    for (const Edit edit : edits) {
        switch (edit.kind()) {
        case EditKind::Match:
            counts.identical += edit.length();
            break;
        case EditKind::Mismatch:
            counts.mismatched += edit.length();
            break;
        case EditKind::Insertion:
            counts.inserted += edit.length();
            ++counts.insertions;
            break;
        case EditKind::Deletion:
            counts.deleted += edit.length();
            ++counts.deletions;
            break;
        }
    }
    return counts;
}

EditCounts& EditCounts::operator+=(const EditCounts& other)
{
    identical += other.identical;
    mismatched += other.mismatched;
    inserted += other.inserted;
    deleted += other.deleted;
    insertions += other.insertions;
    deletions += other.deletions;
    return *this;
}

std::int64_t EditCounts::score(const Scores& scores) const
{
    const auto times = [](uint64_t count, int32_t each) { return static_cast<std::int64_t>(count) * each; };
    return times(identical, scores.match) + times(mismatched, scores.mismatch) +
           times(inserted + deleted, scores.gapExtend) +
           times(insertions + deletions, scores.gapOpen - scores.gapExtend);
}

} // namespace warpbench::genome
