#pragma once

#include "core/align/result/match_set.h"
#include "core/align/result/summary.h"
#include "core/genome/formats/format_options.h"
#include "core/job/run.h"
#include "core/output/destination.h"

namespace warpbench::align {

// For a job whose query files were shared out among several.

/// Only the first keeps its header.
void joinOutputs(const QStringList& paths, const Destination& destination, genome::OutputFormat format);

/// What the runs of the shares come to, apart from their results. It takes them in the order of their
/// queries.
class JoinedShares {
public:
    /// Numbers the genomes of `set` after those before.
    void add(const Run& run, MatchSet& set);

    /// Unless the run has it already.
    void note(const Notice& notice);

    Run run() const;
    const QList<Timing>& slowest() const { return m_slowest; }
    const QList<QByteArray>& referenceBlocks() const { return m_referenceBlocks; }

private:
    Run m_run;
    QDateTime m_ended;
    QStringList m_hosts;
    QList<Timing> m_slowest;
    std::size_t m_genomeCount = 0;
    QList<QByteArray> m_referenceBlocks;
};

} // namespace warpbench::align
