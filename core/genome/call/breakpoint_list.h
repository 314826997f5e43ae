#pragma once

#include "core/genome/call/alignment.h"
#include "core/genome/call/breakpoints.h"

namespace warpbench::genome {

Placement placementOf(const Alignment& gapped, std::size_t index);

/// A breakpoint of a saved run, as people read it. Positions count from 1.
struct BreakpointRow {
    /// One of the two alignments, and its base that is nearest to the breakpoint.
    struct Side {
        std::size_t match;
        uint32_t referenceRecord;
        uint32_t referencePosition;
        uint32_t queryPosition;
    };

    const char* kind;
    uint32_t queryRecord;
    Side before; ///< Along the query.
    Side after;
    uint32_t length; ///< Of a long indel, and otherwise of the shorter alignment.
    std::size_t shorterMatch;
};

/// Those of the one-to-one alignments: inversions first, then each other kind, and the longest first.
std::vector<BreakpointRow> listBreakpoints(const Alignment& alignment);

} // namespace warpbench::genome
