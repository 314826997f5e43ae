#pragma once

#include "core/align/result/result_collector.h"
#include "core/map/result.h"

namespace warpbench::map {

/// Sums up a mapping as its batches pass, and stores it if the run is being kept.
class Collector {
public:
    /// `reference` must outlive it. `kept` is what is known of each alignment and worth storing.
    Collector(const genome::RecordTable& reference, genome::Gaps gaps, align::Kept kept, bool isOfReads,
              const JobContext& context);

    /// The alignments are by record, the best first, and none is secondary.
    void add(const genome::RecordTable& queries, std::span<const genome::Alignment> alignments,
             const genome::Gaps& gaps);

    /// The places of all so far, if their edits are kept.
    std::span<const genome::Alignment> alignments() const { return m_set.alignments; }

    /// Fills in the run's result and bulk. The blocks are those of align::referenceBlocksOf().
    void finish(const QList<FileMethod>& files, const QList<align::Timing>& timings,
                const QList<QByteArray>& referenceBlocks, Run& run);

private:
    void addRecord(const genome::RecordTable& queries, uint32_t record, const genome::Alignment* best);
    void addDepth(const genome::RecordRange& range);
    void keepLongestUnmapped();

    const genome::RecordTable& m_reference;
    const JobContext& m_context;
    align::Kept m_kept;
    genome::AlignmentSet m_set;
    align::ResultCollector m_matches;
    Mapping m_mapping;
    Distributions m_distributions;
};

} // namespace warpbench::map
