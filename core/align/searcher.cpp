#include "core/align/searcher.h"

#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/genome/seed/mum_filter.h"

namespace warpbench::align {

using namespace genome;

namespace {

std::size_t mostAligning()
{
    return static_cast<std::size_t>(std::min(threadCount(), 16));
}

} // namespace

void MatchCountWarning::count(uint64_t matches, std::optional<double> shareDone, const JobContext& context)
{
    constexpr double enoughToJudge = 2e7;
    constexpr double tooMany = 1e9;
    constexpr double bytesPerRow = 30;
    const auto found = static_cast<double>(m_matches += matches);
    const double expected = found / std::max(shareDone.value_or(1), 1e-9);
    if (found >= enoughToJudge && expected >= tooMany && !m_hasWarned.test_and_set())
        context.notify(
            {true, QString("At this rate the job will find %1 matches, which are %2 as text. To find "
                           "fewer, raise the shortest match (-l) or keep only unique matches.")
                       .arg(formatShortCount(expected), formatByteSum(expected * bytesPerRow))});
}

void Searcher::run(Channel<QueuedBatch>& queue, StageGroup& stages)
{
    std::vector<std::function<void()>> work{[&] { searchAll(queue); }};
    work.resize(1 + (m_settings.gapped.isOn ? mostAligning() : 0), [this] {
        while (std::optional<Waiting> searched = m_unaligned.pop())
            align(std::move(*searched));
    });
    stages.run(work);
}

void Searcher::searchAll(Channel<QueuedBatch>& queue)
{
    for (gather(queue); !m_waiting.empty(); gather(queue)) {
        std::vector<ReferenceSearch::Query> queries;
        queries.reserve(m_waiting.size());
        for (Waiting& waiting : m_waiting)
            queries.push_back(
                {&waiting.queued.batch->text(), std::bind_front(&Searcher::take, this, std::ref(waiting))});
        InputShare share = m_waiting.front().queued.share;
        share.end = m_waiting.back().queued.share.end;
        const auto progress = [&](double fraction) { m_context.progress({searchPhase, share.at(fraction)}); };

        progress(0);
        std::unique_lock device(m_deviceMutex);
        std::size_t done = m_search.search(queries, progress);
        device.unlock();
        for (; done > 0; --done, m_waiting.pop_front())
            passOn(std::move(m_waiting.front()));
    }
    m_unaligned.close();
}

void Searcher::gather(Channel<QueuedBatch>& queue)
{
    uint64_t symbols = 0;
    for (const Waiting& waiting : m_waiting)
        symbols += waiting.queued.batch->text().size();
    // A GPU takes in the second batch while it searches the first, so that is taken if it is there.
    while (symbols <= m_search.symbolsAtOnce() || m_waiting.size() < 2) {
        std::optional<QueuedBatch> queued =
            symbols <= m_search.symbolsAtOnce() ? queue.pop() : queue.tryPop();
        if (!queued)
            return;
        symbols += queued->batch->text().size();
        m_waiting.push_back({std::move(*queued), {}});
    }
}

void Searcher::take(Waiting& waiting, BulkVector<RawMatch> matches, uint32_t searchedTo)
{
    const QueuedBatch& queued = waiting.queued;
    const std::optional<double> share =
        queued.share.at(static_cast<double>(searchedTo) / queued.batch->text().size());
    if (m_search.pageCount() == 1)
        m_context.progress({searchPhase, share});
    m_countWarning.count(matches.size(), share, m_context);
    if (!m_settings.gapped.isOn) {
        queued.handOn({{queued.batch, std::move(matches), searchedTo}, {}});
        return;
    }

    if (waiting.anchors.size() + matches.size() > m_plan.mostAnchors())
        throw tooManyMatches();
    waiting.anchors.insert(waiting.anchors.end(), matches.begin(), matches.end());
}

/// Waits for the output if that is behind, since the batches would otherwise pile up in memory.
void Searcher::passOn(Waiting waiting)
{
    const QueryBatch& batch = *waiting.queued.batch;
    m_underway.push_back(
        {waiting.queued.blocks, batch.records().count(), batch.text().size(), waiting.anchors.size()});
    if (m_settings.gapped.isOn)
        m_unaligned.push(std::move(waiting));
    for (; !m_underway.empty() && isTooFarAhead(); m_underway.pop_front())
        m_underway.front().blocks->waitUntilDrained();
}

bool Searcher::isTooFarAhead() const
{
    // Only where a few long records are chained does it take more batches to keep the threads busy.
    if (!m_settings.gapped.isOn || m_underway.back().records >= 16 * mostAligning())
        return m_underway.size() > 1;
    uint64_t symbols = 0;
    uint64_t anchors = 0;
    for (const Underway& batch : m_underway) {
        symbols += batch.symbols;
        anchors += batch.anchors;
    }
    return m_underway.size() >= mostAligning() || !m_plan.mayAlignMore(symbols, anchors);
}

void Searcher::align(Waiting searched)
{
    const QueryBatch& batch = *searched.queued.batch;
    MatchBlock block{searched.queued.batch, std::move(searched.anchors), batch.text().size()};
    if (m_settings.match.mode == MatchMode::UniqueInBoth)
        block = m_log.measure(uniquePhase, [&] { return MumFilter().filter(block, m_context.stop); });
    const auto extend = [&](std::span<const Extension> extensions) {
        const std::scoped_lock device(m_deviceMutex);
        const PhaseLog::Scope scope(m_log, "Align the gaps");
        return extendInPages(m_search, m_extend, batch.text(), extensions, m_settings.gapped, m_context.stop);
    };
    searched.queued.handOn(
        alignBatch(std::move(block), m_reference, m_settings.gapped, extend, m_log, m_context.stop));
}

} // namespace warpbench::align
