#pragma once

#include "core/align/settings.h"
#include "core/base/channel.h"
#include "core/base/process_limits.h"
#include "core/base/stage_group.h"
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

    /// A gapped job adds stages that each align a batch, so that some chain while one has the device.
    void run(Channel<QueuedBatch>& queue, StageGroup& stages);

private:
    struct Waiting {
        QueuedBatch queued;
        BulkVector<genome::RawMatch> anchors; ///< Of a gapped job.
    };

    /// A batch that has been searched, and that the output has not yet taken.
    struct Underway {
        std::shared_ptr<Channel<genome::AlignedBlock>> blocks;
        uint64_t records;
        uint64_t symbols;
        uint64_t anchors;
    };

    void searchAll(Channel<QueuedBatch>& queue);
    void gather(Channel<QueuedBatch>& queue);
    void take(Waiting& waiting, BulkVector<genome::RawMatch> matches, uint32_t searchedTo);
    void passOn(Waiting waiting);
    bool isTooFarAhead() const;
    void align(Waiting searched);

    genome::ReferenceSearch& m_search;
    genome::Extender m_extend;
    const genome::RecordTable& m_reference;
    const Settings& m_settings;
    const JobContext& m_context;
    PhaseLog& m_log;
    MatchCountWarning& m_countWarning;
    genome::MemoryPlan m_plan{usableMemoryBytes()};
    std::deque<Waiting> m_waiting;
    std::deque<Underway> m_underway;
    Channel<Waiting> m_unaligned{genome::unlimited, m_context.stop};
    std::mutex m_deviceMutex;
};

} // namespace warpbench::align
