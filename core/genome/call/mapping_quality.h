#pragma once

#include "core/genome/chain/query_claims.h"
#include "core/genome/extend/alignment.h"

namespace warpbench::genome {

/// What the chains say of an alignment's place. Scores are in matching bases.
struct ChainSupport {
    double wholeScore = 0; ///< Of its chains, which may go on beyond it.
    double score = 0;
    double rivalScore = 0; ///< Of the best chain that places the same bases elsewhere.
    double sureShare = 1;  ///< Of the score, from anchors whose rivals were all seen.
};

/// The alignments of one query by their scores. One is secondary if better ones have placed most of its
/// bases.
class AlignmentRanking {
public:
    /// Sets their roles. They must outlive it.
    explicit AlignmentRanking(std::span<Alignment> alignments);

    /// Their indexes, the best first.
    const std::vector<uint32_t>& order() const { return m_order; }

    /// For a secondary one, the one that it is a rival of. Otherwise itself.
    uint32_t parentOf(uint32_t index) const { return m_parents[index]; }

    /// The owners are indexes.
    const QueryClaims& claims() const { return m_claims; }

    /// `support` has an entry for each, or none. `match` is what a matching base scores.
    void setQualities(std::span<const ChainSupport> support, int32_t match);

private:
    std::span<Alignment> m_alignments;
    std::vector<uint32_t> m_order;
    std::vector<uint32_t> m_parents;
    QueryClaims m_claims;
};

} // namespace warpbench::genome
