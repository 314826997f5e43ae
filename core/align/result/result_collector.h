#pragma once

#include "core/align/output/match_block.h"
#include "core/align/result/alignment.h"
#include "core/align/result/coverage.h"
#include "core/align/result/length_counter.h"
#include "core/job/job.h"

namespace warpbench::align {

/// Sums up the blocks of a job as they pass, and stores them if the run is being kept.
class ResultCollector {
public:
    ResultCollector(const RecordTable& reference, const JobContext& context);

    void add(const MatchBlock& block) { add(block, resolve(block), {}); }

    /// `matches` stand for those of the block. Without `queryLengths` they are as long on both sides.
    void add(const MatchBlock& block, std::span<const Match> matches, std::span<const uint32_t> queryLengths);

    /// All but the timings.
    Summary summary() const;

private:
    void beginBatch(const RecordTable& records);
    BulkVector<Match> resolve(const MatchBlock& block) const;
    void countLengths(std::span<const Match> matches);

    const RecordTable& m_reference;
    const JobContext& m_context;
    Summary m_summary;
    LengthCounter m_lengths;
    Coverage m_referenceCoverage;
    std::unique_ptr<Coverage> m_batchCoverage;
    uint32_t m_recordsBeforeBatch = 0;
};

} // namespace warpbench::align
