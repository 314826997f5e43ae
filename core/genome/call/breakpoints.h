#pragma once

#include "core/genome/extend/placement.h"

namespace warpbench::genome {

/// A place along a query record where one alignment does not follow on from the last. An inverted block has
/// one at each end.
struct Breakpoint {
    enum class Kind : std::uint8_t {
        Inversion,     ///< The strand changes.
        Relocation,    ///< The order changes.
        Translocation, ///< The reference record changes.
        LongInsertion,
        LongDeletion,
    };

    /// The two are in order, but one sequence has at least this many bases more between them.
    static constexpr std::int64_t longIndelLength = 50;

    Kind kind;
    std::size_t last; ///< Indices of the two alignments.
    std::size_t next;
    uint32_t length = 0; ///< Of a long indel.
};

/// In the order of the queries.
std::vector<Breakpoint> findBreakpoints(std::span<const Placement> oneToOne);

/// How many there are of each kind.
struct Breakpoints {
    uint64_t inversions = 0;
    uint64_t relocations = 0;
    uint64_t translocations = 0;
    uint64_t longInsertions = 0;
    uint64_t longDeletions = 0;

    static Breakpoints among(std::span<const Placement> oneToOne);

    uint64_t ofRearrangements() const { return inversions + relocations + translocations; }
    uint64_t longIndels() const { return longInsertions + longDeletions; }
};

} // namespace warpbench::genome
