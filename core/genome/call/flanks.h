#pragma once

#include "core/genome/extend/alignment.h"
#include "core/genome/sequence/query_batch.h"
#include "core/genome/sequence/reference.h"

namespace warpbench::genome {

/// A local alignment stops before a SNP that lies just short of a breakpoint or of a record's end, since the
/// last few matches cannot pay for it. This extends the one-to-one alignments of a batch over such bases.
void extendOverFlanks(std::span<Alignment> alignments, const Reference& reference, const QueryBatch& batch);

} // namespace warpbench::genome
