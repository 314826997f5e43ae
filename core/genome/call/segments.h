#pragma once

#include "core/genome/call/alignment_set.h"
#include "core/genome/call/regions.h"

namespace warpbench::genome {

/// A change of this many bases or more is an event, and not a small variant.
constexpr uint32_t shortestEvent = 50;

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
    uint32_t firstEdit = 0;         ///< It begins in this edit, or after it.
    AlignmentCursor editStart = {}; ///< Where that edit begins.

    /// Calls `visit(edit, start)` for its part of each edit.
    void forEachEdit(const Alignment& whole, const auto& visit) const
    {
        AlignmentCursor cursor = editStart;
        for (const Edit edit : std::span(whole.edits).subspan(firstEdit)) {
            if (cursor.column >= endColumn)
                break;
            const uint32_t begin = std::max(cursor.column, firstColumn);
            if (const uint32_t end = std::min(cursor.column + edit.length(), endColumn); begin < end)
                visit(Edit::of(edit.kind(), end - begin), cursor.after(edit.kind(), begin - cursor.column));
            cursor = cursor.after(edit.kind(), edit.length());
        }
    }
};

/// One side of each, which is `&Segment::reference` or `&Segment::query`.
Regions regionsOf(std::span<const Segment> segments, RecordRange Segment::* side);

std::vector<Segment> wholeSegments(const AlignmentSet& set);

struct CutRules {
    uint32_t shortestStretch = shortestEvent; ///< Of those that are too unlike to be one and the same.
    bool cutsLongIndels = true;
};

/// An aligner also runs through what has been replaced or inverted, and makes many false differences of it.
/// This leaves such stretches out. `index` is the alignment's own.
std::vector<Segment> soundSegments(const Alignment& alignment, uint32_t index, const CutRules& rules);

/// Cuts segments so that no base of one side is in two. Where two overlap, each has run on into the other's
/// copy of a repeat, so the cut goes where it leaves the fewest differences. They end up in the order of that
/// side. Returns what was cut off.
std::vector<Segment> trimOverlaps(std::vector<Segment>& segments, const AlignmentSet& set,
                                  RecordRange Segment::* side);

/// The sound parts of the one-to-one alignments, cut so that no base of a genome or a haplotype has two
/// partners.
std::vector<Segment> oneToOneSegments(const AlignmentSet& set);

} // namespace warpbench::genome
