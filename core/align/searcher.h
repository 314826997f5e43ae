#pragma once

#include "core/align/settings.h"
#include "core/base/channel.h"
#include "core/base/process_limits.h"
#include "core/genome/extend/backend.h"
#include "core/genome/extend/batch_aligner.h"
#include "core/genome/sequence/job_inputs.h"

#include <atomic>

namespace warpbench::align {

/// A batch on its way through a job. Its blocks have a queue of their own, so that they stay in order
/// whichever device takes it.
struct QueuedBatch {
    std::shared_ptr<const genome::QueryBatch> batch;
    genome::InputShare share;
    std::shared_ptr<Channel<genome::AlignedBlock>> blocks;

    void handOn(genome::AlignedBlock block) const
    {
        const bool isLast = block.endsBatch();
        blocks->push(std::move(block));
        if (isLast)
            blocks->close();
    }
};

/// Warns once, as soon as a job looks like finding more matches than anyone is likely to want.
class MatchCountWarning {
public:
    /// `shareDone` is that of all queries. Any thread may call it.
    void count(uint64_t matches, std::optional<double> shareDone, const JobContext& context);

private:
    std::atomic<uint64_t> m_matches = 0;
    std::atomic_flag m_hasWarned;
};

/// The stage that keeps one device busy. Several may take from one queue.
class Searcher {
public:
    Searcher(genome::ReferenceSearch& search, genome::Extender extend, const genome::RecordTable& reference,
             const Settings& settings, const JobContext& context, PhaseLog& log,
             MatchCountWarning& countWarning)
        : m_search(search),
          m_extend(std::move(extend)),
          m_reference(reference),
          m_settings(settings),
          m_context(context),
          m_log(log),
          m_countWarning(countWarning)
    {
    }

    void run(Channel<QueuedBatch>& queue);

private:
    struct Waiting {
        QueuedBatch queued;
        BulkVector<genome::RawMatch> anchors; ///< Of a gapped job.
    };

    void gather(Channel<QueuedBatch>& queue);
    void take(Waiting& waiting, BulkVector<genome::RawMatch> matches, uint32_t searchedTo);
    void holdForAligning(Waiting waiting);
    void alignSearched();

    genome::ReferenceSearch& m_search;
    genome::Extender m_extend;
    const genome::RecordTable& m_reference;
    const Settings& m_settings;
    const JobContext& m_context;
    PhaseLog& m_log;
    MatchCountWarning& m_countWarning;
    genome::MemoryPlan m_plan{usableMemoryBytes()};
    std::deque<Waiting> m_waiting;
    std::vector<Waiting> m_searched; ///< Of a gapped job, and not yet aligned.
};

} // namespace warpbench::align
