#pragma once

#include "core/align/index/reference.h"
#include "core/align/result/result_collector.h"

namespace warpbench::align {

/// The last two have a value for each placement.
OneToOneSummary sumOneToOne(std::span<const Placement> placements, const std::vector<bool>& isOneToOne,
                            std::span<const uint32_t> unknownBases);

/// Sums up the gapped alignments of a job as they pass, and stores them if the run is being kept.
class GappedCollector {
public:
    GappedCollector(const Reference& reference, const JobContext& context)
        : m_reference(reference), m_context(context), m_common(reference.records, context)
    {
    }

    void add(const MatchBlock& block, std::span<const Placement> placements);

    /// All that were added, with query records counted over the whole job.
    std::span<const Placement> placements() const { return m_placements; }

    /// All but the timings.
    Summary finish(const std::vector<bool>& isOneToOne);

private:
    uint32_t appendDifferingLetters(const Path& path, const QueryBatch& batch, std::string& letters) const;

    const Reference& m_reference;
    const JobContext& m_context;
    ResultCollector m_common;
    std::vector<Placement> m_placements;
    std::vector<uint32_t> m_unknownBases;
    uint32_t m_recordsBefore = 0;
};

} // namespace warpbench::align
