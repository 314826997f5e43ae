#pragma once

// What a local aligner's result needs before its differences are counted. Each takes the alignments of a
// batch, by query record and without their letters, and changes only the one-to-one ones.

#include "core/genome/extend/alignment.h"
#include "core/genome/sequence/query_batch.h"
#include "core/genome/sequence/reference.h"

namespace warpbench::genome {

/// In a satellite, unique matches are chance ones, and scatter its pieces over its copies. This joins the
/// alignments on its two sides, if what lies between them matches with at most one gap.
void bridgeTandemRepeats(std::vector<Alignment>& alignments, const Reference& reference,
                         const QueryBatch& batch);

/// As VCF has them.
void moveIndelsLeft(std::span<Alignment> alignments, const Reference& reference, const QueryBatch& batch);

} // namespace warpbench::genome
