#pragma once

#include "core/genome/extend/alignment.h"
#include "core/genome/sequence/query_batch.h"
#include "core/genome/sequence/reference.h"

namespace warpbench::genome {

/// Finds the short inversions that alignments have run straight through. Each such alignment gives way to
/// its flanks and the inversions between them. They must not have their letters yet.
void splitAtInversions(std::vector<Alignment>& alignments, const Reference& reference,
                       const QueryBatch& batch);

} // namespace warpbench::genome
