#pragma once

#include "core/align/input/job_inputs.h"
#include "core/align/output/match_block.h"
#include "core/align/pages/reference_search.h"
#include "core/base/channel.h"
#include "core/base/process_limits.h"

#include <atomic>

namespace warpbench::align {

/// A batch on its way through a job. Its blocks have a queue of their own, so that they stay in order
/// whichever device takes it.
struct QueuedBatch {
    std::shared_ptr<const QueryBatch> batch;
    InputShare share;
    std::shared_ptr<Channel<MatchBlock>> blocks;

    void handOn(MatchBlock block) const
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
    Searcher(ReferenceSearch& search, const RecordTable& reference, const Settings& settings,
             const JobContext& context, PhaseLog& log, MatchCountWarning& countWarning)
        : m_search(search),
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
        BulkVector<RawMatch> anchors; ///< Of a gapped job.
    };

    void gather(Channel<QueuedBatch>& queue);
    void take(Waiting& waiting, BulkVector<RawMatch> matches, uint32_t searchedTo);
    void holdForAligning(Waiting waiting);
    void alignSearched();

    ReferenceSearch& m_search;
    const RecordTable& m_reference;
    const Settings& m_settings;
    const JobContext& m_context;
    PhaseLog& m_log;
    MatchCountWarning& m_countWarning;
    MemoryPlan m_plan{usableMemoryBytes()};
    std::deque<Waiting> m_waiting;
    std::vector<Waiting> m_searched; ///< Of a gapped job, and not yet aligned.
};

} // namespace warpbench::align
