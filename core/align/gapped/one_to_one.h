#pragma once

#include "core/align/gapped/placement.h"

namespace warpbench::align {

/// Which alignments belong both to the best cover of the reference and to that of the queries, as with
/// `delta-filter -1`. This drops repeats and keeps rearrangements.
std::vector<bool> findOneToOne(std::span<const Placement> placements);

/// The places along a query record where one alignment does not follow on from the last. An inverted
/// block has one at each end.
struct Breakpoints {
    uint64_t inversions = 0;     ///< The strand changes.
    uint64_t relocations = 0;    ///< The order changes.
    uint64_t translocations = 0; ///< The reference record changes.

    /// The two are in order, but one sequence has at least this many bases more between them.
    static constexpr std::int64_t longIndelLength = 50;
    uint64_t longInsertions = 0;
    uint64_t longDeletions = 0;

    static Breakpoints among(std::vector<Placement> oneToOne);

    uint64_t ofRearrangements() const { return inversions + relocations + translocations; }
    uint64_t longIndels() const { return longInsertions + longDeletions; }
};

} // namespace warpbench::align
