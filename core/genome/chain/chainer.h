#pragma once

#include "core/genome/seed/search.h"
#include "core/genome/sequence/sequence_set.h"

#include <span>
#include <stop_token>

namespace warpbench::genome {

/// How matches are clustered. The defaults are nucmer's.
struct ChainOptions {
    std::uint32_t minCluster = 65;   ///< The least that the matches of a chain may add up to.
    std::uint32_t maxGap = 90;       ///< Between neighbours in a chain, along the query.
    std::uint32_t diagonalSlack = 5; ///< How far their diagonals may differ, or...
    double diagonalShare = 0.12;     ///< ...this share of their gap, if that is more.
};

/// In place of the index of a match, an anchor or a path.
constexpr uint32_t none = 0xffffffff;

/// Matches in one reference record that rise in both sequences, trimmed so that they do not overlap.
using Chain = std::vector<RawMatch>;

/// Clusters the matches of one query strand, which come by query position, as nucmer does. Each match is in
/// at most one chain.
std::vector<Chain> findChains(std::span<const RawMatch> matches, const RecordTable& reference,
                              const ChainOptions& options, const std::stop_token& stop);

/// How much must go from the front of `match` for it to start after both positions.
inline uint64_t overlapOf(const RawMatch& match, uint64_t referenceEnd, uint32_t queryEnd)
{
    return std::max<uint64_t>(std::max(referenceEnd, match.reference) - match.reference,
                              std::max(queryEnd, match.query) - match.query);
}

} // namespace warpbench::genome
