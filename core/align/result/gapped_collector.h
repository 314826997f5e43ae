#pragma once

#include "core/align/result/result_collector.h"

namespace warpbench::align {

/// Marks the one-to-one alignments among those of the query's cover, and says if the files are several
/// genomes, or hold two haplotypes.
void findOneToOne(genome::AlignmentSet& set, bool findsHaplotypes, const JobContext& context);

/// Sums up the alignments of a job as they pass, and stores them if the run is being kept.
class GappedCollector {
public:
    /// `areOneToOne` says that the job has filtered them already.
    GappedCollector(const genome::RecordTable& reference, genome::Gaps gaps, bool areOneToOne,
                    const JobContext& context);

    /// All the alignments of these queries, with their letters.
    void add(const genome::RecordTable& queries, std::vector<genome::Alignment> alignments,
             const genome::Gaps& gaps);

    /// Only those that may be one-to-one have kept their edits.
    std::span<const genome::Alignment> alignments() const { return m_set.alignments; }

    /// All but the timings. The blocks are stored.
    Summary finish(const QList<QByteArray>& referenceBlocks);

private:
    const JobContext& m_context;
    bool m_areOneToOne;
    ResultCollector m_matches;
    genome::AlignmentSet m_set;
};

} // namespace warpbench::align
