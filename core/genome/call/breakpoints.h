#pragma once

#include "core/genome/call/segments.h"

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
        Replacement,
    };

    /// The base of one of the two alignments that is nearest to it. Positions count from 1.
    struct Side {
        uint32_t referenceRecord;
        uint32_t referencePosition;
        uint32_t queryPosition;
    };

    Kind kind;
    uint32_t queryRecord;
    Side before; ///< Along the query.
    Side after;
    uint32_t length; ///< Of a change of bases, and otherwise of the shorter block of alignments in order.
    uint32_t shorterAlignment;

    const char* kindName() const;
};

/// Inversions come first, then each other kind, and the longest first.
std::vector<Breakpoint> findBreakpoints(const AlignmentSet& set, std::span<const Segment> oneToOne);

} // namespace warpbench::genome
