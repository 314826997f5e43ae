#pragma once

#include "core/genome/chain/scored_chain.h"

#include <map>

namespace warpbench::genome {

/// Which parts of a query the chains or alignments that were taken so far have placed.
class QueryClaims {
public:
    struct Overlap {
        uint64_t bases = 0;
        uint32_t owner = 0; ///< Of the longest part of them.
    };

    /// Gives `owner` what is still free of `span`.
    void claim(QuerySpan span, uint32_t owner);

    Overlap overlapWith(std::span<const QuerySpan> spans) const;

    /// Calls `take(part, owner)` for the claimed parts of `span`, in their order.
    void forEachIn(QuerySpan span, const std::function<void(QuerySpan, uint32_t)>& take) const;

    std::vector<QuerySpan> freeIn(QuerySpan span) const;

    /// `span` with the free bases on both sides of it, but for those outside `bounds`.
    QuerySpan widened(QuerySpan span, QuerySpan bounds) const;

private:
    struct Claim {
        uint32_t begin;
        uint32_t owner;
    };

    std::map<uint32_t, Claim> m_byEnd;
};

/// The indexes of the chains that are worth aligning.
struct ChainChoice {
    std::vector<uint32_t> primaries;   ///< Each places a part of the query that no better one does.
    std::vector<uint32_t> secondaries; ///< Close rivals of those.
};

/// `chains` are those of one query, the best first.
ChainChoice chooseChains(std::span<const ScoredChain> chains, uint32_t secondariesEach, int32_t match);

} // namespace warpbench::genome
