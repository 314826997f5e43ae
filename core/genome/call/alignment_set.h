#pragma once

#include "core/genome/extend/alignment.h"
#include "core/genome/sequence/sequence_set.h"

namespace warpbench::genome {

/// The runs of N in a genome, in order. They are a scaffold's gaps, whose true lengths nobody knows.
struct Gaps {
    std::vector<RecordRange> runs;

    static Gaps in(const RecordTable& records, std::span<const char> letters);

    /// Whether one lies in `range`, or so near it that an indel there may only be the gap's wrong length.
    bool areNear(const RecordRange& range) const;
};

/// A job's alignments, with all that it takes to tell the differences that they show.
struct AlignmentSet {
    RecordTable reference;
    RecordTable query;
    Gaps referenceGaps;
    Gaps queryGaps;
    std::vector<Alignment> alignments; ///< By query record.

    /// Adds further queries, but not their names. Their alignments and gaps count records among themselves.
    void append(const RecordTable& queries, std::vector<Alignment> more, const Gaps& gaps);
};

} // namespace warpbench::genome
