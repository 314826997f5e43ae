#pragma once

#include "core/genome/call/alignment_set.h"

#include <QList>

namespace warpbench::align {

/// A line of the dot plot and a row of the table: an exact match, or where an alignment lies. Positions count
/// from 0, on the strand that was typed. It is small, because a run can have 80 million.
struct Match {
    std::uint32_t referenceRecord;
    std::uint32_t referenceStart;
    std::uint32_t queryRecord;
    std::uint32_t queryStart;
    std::uint32_t length : 31; ///< On the reference. A query record is shorter than 2^31.
    std::uint32_t isReverse : 1;

    bool operator==(const Match&) const = default;
};

/// The bulk results of a saved run, for viewing. It has an alignment for each match, or none.
struct MatchSet : genome::AlignmentSet {
    BulkVector<Match> matches;
    QList<QByteArray> referenceBlocks; ///< Its letters, still compressed.
    bool hasAlignments = false;        ///< Otherwise its matches are exact.
    bool hasIdentities = false;        ///< These say what is known of the alignments.
    bool hasEdits = false;
    bool hasQualities = false;
    bool hasBothStrands = true; ///< Whether both were searched.

    std::uint32_t queryLength(std::size_t match) const
    {
        return hasAlignments ? alignments[match].query.length() : matches[match].length;
    }

    double identity(std::size_t match) const { return hasIdentities ? countsOf(match).identity() : 1; }

    /// A mapping crosses long indels, which would hide how alike the rest is. So there each gap is one
    /// column.
    genome::EditCounts countsOf(std::size_t match) const
    {
        const genome::EditCounts& all = alignments[match].counts;
        return hasQualities ? genome::EditCounts{all.identical, all.mismatched, all.insertions, all.deletions}
                            : all;
    }
};

} // namespace warpbench::align
