#pragma once

#include "core/align/result/length_counter.h"
#include "core/genome/call/alignment.h"
#include "core/genome/call/coverage.h"
#include "core/genome/seed/match_block.h"
#include "core/job/job.h"

namespace warpbench::align {

/// Sums up the blocks of a job as they pass, and stores them if the run is being kept.
class ResultCollector {
public:
    ResultCollector(const genome::RecordTable& reference, const JobContext& context);

    void add(const genome::MatchBlock& block) { add(block, resolve(block), {}); }

    /// `matches` stand for those of the block. Without `queryLengths` they are as long on both sides.
    void add(const genome::MatchBlock& block, std::span<const genome::Match> matches,
             std::span<const uint32_t> queryLengths);

    /// All but the timings.
    Summary summary() const;

private:
    void beginBatch(const genome::RecordTable& records);
    BulkVector<genome::Match> resolve(const genome::MatchBlock& block) const;
    void countLengths(std::span<const genome::Match> matches);

    const genome::RecordTable& m_reference;
    const JobContext& m_context;
    Summary m_summary;
    LengthCounter m_lengths;
    genome::Coverage m_referenceCoverage;
    std::unique_ptr<genome::Coverage> m_batchCoverage;
    uint32_t m_recordsBeforeBatch = 0;
};

} // namespace warpbench::align
