#pragma once

#include "core/genome/call/event.h"
#include "core/genome/call/placement.h"
#include "core/genome/chain/query_claims.h"

namespace warpbench::genome {

/// Says what happened between two segments that follow on in both genomes.
class GapReader {
public:
    /// Both must outlive it.
    GapReader(const AlignmentSet& set, const Placement& placement);

    /// Notes that these query bases are placed elsewhere, and so are no insertion.
    void noteMoved(const RecordRange& query);

    /// For the bases that lie between them. `flank` is one of the two, and `isReverse` the strand around
    /// them.
    void read(const RecordRange& reference, const RecordRange& query, const Segment& flank, bool isReverse,
              std::vector<Event>& events) const;

private:
    /// Makes it a duplication, if its new bases are mostly a copy that is as alike as `flank`.
    void findSource(Event& event, const Alignment& flank) const;

    const AlignmentSet& m_set;
    const Placement& m_placement;
    Regions m_placed; ///< On the reference.
    std::map<uint32_t, QueryClaims> m_moved;
};

} // namespace warpbench::genome
