#include "core/genome/call/differences.h"

#include "core/base/error.h"

namespace warpbench::genome {

void addLetters(Alignment& alignment, const Reference& reference, const QueryBatch& batch)
{
    const char* const typed =
        &reference.letters[reference.records.starts[alignment.reference.record] + alignment.reference.begin];
    const std::string_view query = batch.lettersOf(alignment.query.record);
    for (AlignmentCursor cursor; const Edit edit : alignment.edits) {
        for (uint32_t base = 0; edit.kind() != EditKind::Match && base < edit.length(); ++base) {
            if (edit.kind() != EditKind::Insertion)
                alignment.letters += toUpper(typed[cursor.reference + base]);
            if (edit.kind() != EditKind::Deletion) {
                const char letter = query[alignment.queryPositionAt(cursor.query + base) - 1];
                alignment.letters += toUpper(alignment.isReverse ? complement(letter) : letter);
            }
        }
        cursor = cursor.after(edit.kind(), edit.length());
    }
}

std::vector<Difference> listDifferences(const AlignmentSet& set, std::span<const Segment> segments,
                                        const std::stop_token& stop)
{
    std::vector<Difference> differences;
    for (const Segment& segment : segments) {
        throwIfStopped(stop);
        forEachDifference(set, segment,
                          [&](const Difference& difference) { differences.push_back(difference); });
    }
    std::ranges::stable_sort(differences, {}, [&](const Difference& difference) {
        const RecordRange& range = set.alignments[difference.alignment].reference;
        return std::pair(range.record, range.begin + difference.at.reference +
                                           (difference.edit.referenceLength() > 0 ? 1 : 0));
    });
    return differences;
}

DifferenceRow::DifferenceRow(const AlignmentSet& set, const Difference& difference)
    : alignment(set.alignments[difference.alignment])
{
    const auto& [index, edit, at] = difference;
    const std::string_view letters =
        std::string_view(alignment.letters).substr(at.letter, edit.referenceLength() + edit.queryLength());
    referenceLetters = letters.substr(0, edit.referenceLength());
    queryLetters = letters.substr(edit.referenceLength());
    referencePosition = alignment.reference.begin + at.reference + (referenceLetters.empty() ? 0 : 1);
    queryPosition = alignment.queryPositionAt(at.query - (queryLetters.empty() ? 1 : 0));
    if (edit.kind() == EditKind::Mismatch) {
        isUnknown = letters.find_first_not_of("ACGT") != std::string_view::npos;
    } else {
        const uint32_t inReference = alignment.reference.begin + at.reference;
        const uint32_t inQuery = alignment.isReverse ? alignment.query.end - at.query - edit.queryLength()
                                                     : alignment.query.begin + at.query;
        isUnknown = set.referenceGaps.areNear(
                        {alignment.reference.record, inReference, inReference + edit.referenceLength()}) ||
                    set.queryGaps.areNear({alignment.query.record, inQuery, inQuery + edit.queryLength()});
    }
    constexpr std::array kinds{"Unknown base", "SNP", "Insertion", "Deletion"};
    kind = kinds.at(isUnknown ? 0 : static_cast<std::size_t>(edit.kind()));
}

DifferenceCounts countDifferences(const AlignmentSet& set, std::span<const Segment> segments)
{
    DifferenceCounts sums;
    uint64_t columns = 0;
    for (const Segment& segment : segments) {
        columns += segment.endColumn - segment.firstColumn;
        forEachDifference(set, segment, [&](const Difference& difference) {
            const uint32_t unknown = DifferenceRow(set, difference).isUnknown ? difference.edit.length() : 0;
            sums.counts.add(unknown > 0 ? Edit::of(EditKind::Mismatch, unknown) : difference.edit);
            sums.unknownBases += unknown;
        });
    }
    sums.counts.identical = columns - sums.counts.errors();
    return sums;
}

} // namespace warpbench::genome
