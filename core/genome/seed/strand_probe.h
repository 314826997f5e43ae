#pragma once

#include "core/genome/seed/match_options.h"
#include "core/genome/sequence/reference.h"

namespace warpbench::genome {

/// For a job that searches one strand. It keeps a few thousand short pieces, evenly spread over the queries,
/// to tell how much the job has missed on the other.
class StrandProbe {
public:
    explicit StrandProbe(const MatchOptions& options);

    /// Takes each batch in turn.
    void sample(const SequenceSet& queries);

    /// The share of the pieces that match on the other strand, and not on the searched one. It reads the
    /// reference once, and needs no index.
    double otherStrandShare(const Reference& reference, const std::stop_token& stop) const;

private:
    Strands m_strands;
    uint32_t m_seedLength;
    std::vector<std::string> m_pieces;
    uint64_t m_stride = 64;
    uint64_t m_lettersBefore = 0; ///< In earlier batches.
};

} // namespace warpbench::genome
