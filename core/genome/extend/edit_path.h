#pragma once

#include "core/genome/chain/scored_chain.h"
#include "core/genome/extend/alignment.h"
#include "core/genome/extend/strip.h"

namespace warpbench::genome {

/// How the chains of `map` are aligned.
struct AlignRules {
    TwoPieceScores scores;
    int32_t zDrop;         ///< An extension ends where its score falls by more.
    int32_t inversionDrop; ///< Where it falls by this much, the other strand is tried.
    int32_t minScore;

    /// Where both sequences have more bases than this between two anchors, they are likely unrelated. They
    /// are then extended into from both sides, and not aligned whole.
    uint32_t longestUnanchored = 2500;

    /// Between two anchors, more speaks for going on. An alignment is cut only where its score falls by this.
    int32_t cutDrop() const { return larger(3 * zDrop, -80 * scores.bases.transversion); }
};

/// How many bases of each sequence lie before a point of an alignment.
struct PathPoint {
    uint32_t reference;
    uint32_t query;

    PathPoint after(Edit edit) const
    {
        return {reference + edit.referenceLength(), query + edit.queryLength()};
    }
    PathPoint before(Edit edit) const
    {
        return {reference - edit.referenceLength(), query - edit.queryLength()};
    }
    std::int64_t diagonal() const { return std::int64_t{reference} - query; }
    bool operator==(const PathPoint&) const = default;
};

/// A reference record, and the strand of a query record that matches it.
struct SequencePair {
    StrandView reference;
    StrandView query;
    PathPoint first; ///< Alignments stay between these two.
    PathPoint last;

    /// Calls `take(offset, score)` for each.
    template <typename Take>
    void forEachMismatchIn(const UngappedBlock& block, const BaseScores& scores, Take take) const
    {
        forEachMismatch(reference.from(block.reference), query.from(block.query), block.length,
                        [&](uint32_t offset, uint32_t a, uint32_t b) {
                            take(offset, scores.of(a, b));
                            return true;
                        });
    }

    UngappedMatch matchAfter(PathPoint point, uint32_t limit, const BaseScores& scores, int32_t xDrop) const
    {
        return extendUngapped(reference.from(point.reference), query.from(point.query), limit, scores, xDrop);
    }

    UngappedMatch matchBefore(PathPoint point, uint32_t limit, const BaseScores& scores, int32_t xDrop) const
    {
        return extendUngapped(reference.before(point.reference), query.before(point.query), limit, scores,
                              xDrop);
    }
};

/// An alignment in the making, in the positions of a SequencePair.
struct EditPath {
    PathPoint begin{};
    PathPoint end{};
    std::vector<Edit> edits = {};

    void append(std::span<const Edit> more);
    void appendUngapped(const SequencePair& pair, uint32_t length);

    /// `more` runs backwards from the path's begin.
    void prependBackwards(std::span<const Edit> more);

    /// Keeps only the columns from `first` to `last` on the reference.
    void clipTo(uint32_t first, uint32_t last);

    /// Leaves a match at both ends, or nothing.
    void trimToMatches();

    /// Moves each indel as far left on the reference as its text repeats.
    void alignIndelsLeft(const SequencePair& pair);

    /// Takes in `later`, which begins no earlier, if the two share a point. Returns whether they do.
    bool absorb(const EditPath& later);
};

/// What each edit adds to the score by which alignments are cut and ranked. It is the usual one, but that a
/// long indel counts as one variant.
std::vector<int32_t> editScoresOf(const EditPath& path, const SequencePair& pair, const AlignRules& rules);

} // namespace warpbench::genome
