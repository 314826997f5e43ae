#pragma once

#include "core/align/gapped/placement.h"

namespace warpbench::align {

/// Which alignments belong both to the best cover of the reference and to that of the queries, as with
/// `delta-filter -1`. This drops repeats and keeps rearrangements.
std::vector<bool> findOneToOne(std::span<const Placement> placements);

} // namespace warpbench::align
