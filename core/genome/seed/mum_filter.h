#pragma once

#include "core/genome/seed/match_block.h"

namespace warpbench::genome {

constexpr const char* uniquePhase = "Keep unique matches";

/// Turns matches that are unique in the reference into those unique in their query strand too.
/// It holds back the candidates of a strand until all of them have come.
class MumFilter {
public:
    /// The matches of the strands that `block` completes, each strand's by reference position.
    MatchBlock filter(const MatchBlock& block, const std::stop_token& stop);

private:
    BulkVector<RawMatch> m_held;
};

} // namespace warpbench::genome
