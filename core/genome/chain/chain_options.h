#pragma once

#include <cstdint>

namespace warpbench::genome {

/// How matches are clustered. The defaults are nucmer's.
struct ChainOptions {
    std::uint32_t minCluster = 65;   ///< The least that the matches of a chain may add up to.
    std::uint32_t maxGap = 90;       ///< Between neighbours in a chain, along the query.
    std::uint32_t diagonalSlack = 5; ///< How far their diagonals may differ, or...
    double diagonalShare = 0.12;     ///< ...this share of their gap, if that is more.
};

} // namespace warpbench::genome
