#pragma once

#include "core/align/result/match_set.h"
#include "core/align/result/summary.h"
#include "core/genome/call/coverage.h"
#include "core/job/job.h"

namespace warpbench::align {

/// Sums up the matches of a job as they pass, and stores them if the run is being kept.
class ResultCollector {
public:
    ResultCollector(const genome::RecordTable& reference, const JobContext& context,
                    const genome::Gaps& gaps = {});

    /// The records of the matches to come, which must outlive them. Returns the first one's number in the
    /// job.
    uint32_t beginQueries(const genome::RecordTable& queries, const genome::Gaps& gaps = {});

    /// Their query records count over the whole job.
    void add(std::span<const Match> matches) { add(matches, {}); }

    /// Their query records count within those of beginQueries().
    void add(std::span<const genome::Alignment> alignments);

    /// All but the timings.
    Summary finish();

private:
    void add(std::span<const Match> matches, std::span<const genome::Alignment> alignments);
    void endQueries();
    void countLengths(std::span<const Match> matches);

    const genome::RecordTable& m_reference;
    const genome::RecordTable* m_queries = nullptr;
    const JobContext& m_context;
    Summary m_summary;
    std::vector<std::uint8_t> m_binOfShortLength; ///< Spares nearly all matches the search for their bin.
    genome::Coverage m_referenceCoverage;
    std::unique_ptr<genome::Coverage> m_queryCoverage;
    uint32_t m_firstRecord = 0;
};

} // namespace warpbench::align
