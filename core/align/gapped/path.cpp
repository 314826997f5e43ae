#include "core/align/gapped/path.h"

namespace warpbench::align {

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

Tally Tally::of(std::span<const Edit> edits)
{
    Tally tally;
    for (const Edit edit : edits) {
        switch (edit.kind()) {
        case EditKind::Match:
            tally.identical += edit.length();
            break;
        case EditKind::Mismatch:
            tally.mismatched += edit.length();
            break;
        case EditKind::Insertion:
            tally.inserted += edit.length();
            ++tally.insertions;
            break;
        case EditKind::Deletion:
            tally.deleted += edit.length();
            ++tally.deletions;
            break;
        }
    }
    return tally;
}

Tally& Tally::operator+=(const Tally& other)
{
    identical += other.identical;
    mismatched += other.mismatched;
    inserted += other.inserted;
    deleted += other.deleted;
    insertions += other.insertions;
    deletions += other.deletions;
    return *this;
}

std::int64_t Tally::score() const
{
    const auto times = [](uint64_t count, int32_t each) { return static_cast<std::int64_t>(count) * each; };
    return times(identical, score::match) + times(mismatched, score::mismatch) +
           times(inserted + deleted, score::gapExtend) +
           times(insertions + deletions, score::gapOpen - score::gapExtend);
}

} // namespace warpbench::align
