#include "core/genome/call/differences.h"

#include "core/base/error.h"

namespace warpbench::genome {

void AlignmentCursor::advance(EditKind kind, uint32_t count)
{
    const uint32_t inReference = kind == EditKind::Insertion ? 0 : count;
    const uint32_t inQuery = kind == EditKind::Deletion ? 0 : count;
    *this = {column + count, reference + inReference, query + inQuery,
             letter + (kind == EditKind::Match ? 0 : inReference + inQuery)};
}

std::vector<Difference> listDifferences(const Alignment& alignment, bool onlyOneToOne,
                                        const std::stop_token& stop)
{
    const auto placeOf = [&](uint32_t index, uint32_t offset) {
        return std::pair(alignment.matches[index].referenceRecord,
                         alignment.matches[index].referenceStart + offset);
    };
    std::vector<Difference> differences;
    for (uint32_t index = 0; index < alignment.gapped.matches.size(); ++index) {
        throwIfStopped(stop);
        if (onlyOneToOne && !alignment.gapped.matches[index].isOneToOne)
            continue;
        AlignmentCursor cursor;
        for (const Edit edit : alignment.gapped.editsOf(index)) {
            const uint32_t atOnce = edit.kind() == EditKind::Mismatch ? 1 : edit.length();
            for (uint32_t done = 0; done < edit.length(); done += atOnce) {
                if (edit.kind() != EditKind::Match)
                    differences.push_back({index, Edit::of(edit.kind(), atOnce), cursor});
                cursor.advance(edit.kind(), atOnce);
            }
        }
    }
    std::ranges::stable_sort(differences, {}, [&](const Difference& difference) {
        return placeOf(difference.match,
                       difference.at.reference + (difference.edit.referenceLength() > 0 ? 1 : 0));
    });
    return differences;
}

uint32_t queryPositionAt(const Alignment& alignment, std::size_t match, uint32_t offset)
{
    const Match& placed = alignment.matches[match];
    return placed.queryStart + (placed.isReverse ? alignment.queryLength(match) - offset : offset + 1);
}

DifferenceRow::DifferenceRow(const Alignment& alignment, const Difference& difference)
    : match(alignment.matches[difference.match])
{
    const Edit edit = difference.edit;
    const std::string_view letters =
        alignment.gapped.lettersOf(difference.match).substr(difference.at.letter);
    referenceLetters = letters.substr(0, edit.referenceLength());
    queryLetters = letters.substr(edit.referenceLength(), edit.queryLength());
    referencePosition = match.referenceStart + difference.at.reference + (referenceLetters.empty() ? 0 : 1);
    queryPosition =
        queryPositionAt(alignment, difference.match, difference.at.query - (queryLetters.empty() ? 1 : 0));
    if (edit.kind() == EditKind::Mismatch)
        kind = isSubstitution(letters[0], letters[1]) ? "SNP" : "Unknown base";
    else
        kind = edit.kind() == EditKind::Insertion ? "Insertion" : "Deletion";
}

} // namespace warpbench::genome
