#pragma once

#include "core/genome/call/segments.h"
#include "core/genome/sequence/query_batch.h"
#include "core/genome/sequence/reference.h"

namespace warpbench::genome {

/// Fills in the letters of an alignment of that batch.
void addLetters(Alignment& alignment, const Reference& reference, const QueryBatch& batch);

/// A substituted base, or a whole insertion or deletion.
struct Difference {
    uint32_t alignment;
    Edit edit;
    AlignmentCursor at;
};

void forEachDifference(const AlignmentSet& set, const Segment& segment, const auto& visit)
{
    segment.forEachEdit(set.alignments[segment.alignment], [&](Edit edit, const AlignmentCursor& start) {
        const uint32_t atOnce = edit.kind() == EditKind::Mismatch ? 1 : edit.length();
        for (uint32_t done = 0; edit.kind() != EditKind::Match && done < edit.length(); done += atOnce)
            visit(
                Difference{segment.alignment, Edit::of(edit.kind(), atOnce), start.after(edit.kind(), done)});
    });
}

/// By reference position.
std::vector<Difference> listDifferences(const AlignmentSet& set, std::span<const Segment> segments,
                                        const std::stop_token& stop = {});

/// A difference as people read it. Positions count from 1, and in a sequence that lacks the bases they are
/// those of the base before. Letters are on the reference's strand.
struct DifferenceRow {
    DifferenceRow(const AlignmentSet& set, const Difference& difference);

    const Alignment& alignment;
    uint32_t referencePosition;
    uint32_t queryPosition;
    std::string_view referenceLetters;
    std::string_view queryLetters;
    bool isUnknown; ///< A letter is not A, C, G or T, or it is an indel beside a scaffold's gap.
    const char* kind;
};

struct DifferenceCounts {
    EditCounts counts;         ///< Unknown bases are among the mismatches.
    uint64_t unknownBases = 0; ///< The columns of the unknown differences.
};

DifferenceCounts countDifferences(const AlignmentSet& set, std::span<const Segment> segments);

} // namespace warpbench::genome
