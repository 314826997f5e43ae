#pragma once

#include "core/genome/call/alignment_set.h"

namespace warpbench::genome {

/// A place in an alignment, counted from its start along the reference's strand.
struct AlignmentCursor {
    uint32_t column = 0;
    uint32_t reference = 0;
    uint32_t query = 0;
    uint32_t letter = 0; ///< Among those that differ.

    /// The place `count` columns of one kind further on.
    AlignmentCursor after(EditKind kind, uint32_t count) const
    {
        const uint32_t inReference = kind == EditKind::Insertion ? 0 : count;
        const uint32_t inQuery = kind == EditKind::Deletion ? 0 : count;
        return {column + count, reference + inReference, query + inQuery,
                letter + (kind == EditKind::Match ? 0 : inReference + inQuery)};
    }
};

/// Consecutive columns of one alignment, with no indel at either end.
struct Segment {
    uint32_t alignment;
    uint32_t firstColumn;
    uint32_t endColumn;
    RecordRange reference;
    RecordRange query;
};

std::vector<Segment> wholeSegments(const AlignmentSet& set);

/// The one-to-one alignments, cut so that no base has two partners. Where two overlap, each has run on into
/// the other's copy of a repeat, so the cut goes where it leaves the fewest differences.
std::vector<Segment> oneToOneSegments(const AlignmentSet& set);

} // namespace warpbench::genome
