#pragma once

#include "core/align/result/result_collector.h"
#include "core/genome/extend/batch_aligner.h"
#include "core/genome/extend/placement.h"
#include "core/genome/sequence/reference.h"

namespace warpbench::align {

/// The last two have a value for each placement.
OneToOneSummary sumOneToOne(std::span<const genome::Placement> placements,
                            const std::vector<bool>& isOneToOne, std::span<const uint32_t> unknownBases);

/// Sums up the gapped alignments of a job as they pass, and stores them if the run is being kept.
class GappedCollector {
public:
    GappedCollector(const genome::Reference& reference, const JobContext& context)
        : m_reference(reference), m_context(context), m_common(reference.records, context)
    {
    }

    void add(const genome::AlignedBlock& block, std::span<const genome::Placement> placements);

    /// All that were added, with query records counted over the whole job.
    std::span<const genome::Placement> placements() const { return m_placements; }

    /// All but the timings.
    Summary finish(const std::vector<bool>& isOneToOne);

private:
    uint32_t appendDifferingLetters(const genome::Path& path, const genome::QueryBatch& batch,
                                    std::string& letters) const;

    const genome::Reference& m_reference;
    const JobContext& m_context;
    ResultCollector m_common;
    std::vector<genome::Placement> m_placements;
    std::vector<uint32_t> m_unknownBases;
    uint32_t m_recordsBefore = 0;
};

} // namespace warpbench::align
