#include "core/align/searcher.h"

#include "core/base/parallel.h"
#include "core/base/units.h"
#include "core/genome/seed/mum_filter.h"

namespace warpbench::align {

using namespace genome;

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

void Searcher::run(Channel<QueuedBatch>& queue)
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
        for (std::size_t done = m_search.search(queries, progress); done > 0; --done, m_waiting.pop_front()) {
            if (m_settings.gapped.isOn)
                holdForAligning(std::move(m_waiting.front()));
        }
    }
    if (!m_searched.empty())
        alignSearched();
}

void Searcher::gather(Channel<QueuedBatch>& queue)
{
    uint64_t symbols = 0;
    for (const Waiting& waiting : m_waiting)
        symbols += waiting.queued.batch->text().size();
    while (symbols <= m_search.symbolsAtOnce()) {
        std::optional<QueuedBatch> queued = queue.pop();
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

/// A batch of one long record would keep only two threads busy, so it waits for more while memory allows.
void Searcher::holdForAligning(Waiting waiting)
{
    m_searched.push_back(std::move(waiting));
    uint64_t records = 0;
    uint64_t symbols = 0;
    uint64_t anchors = 0;
    for (const Waiting& searched : m_searched) {
        records += searched.queued.batch->records().count();
        symbols += searched.queued.batch->text().size();
        anchors += searched.anchors.size();
    }
    if (std::cmp_greater_equal(records, threadCount()) || !m_plan.mayAlignMore(symbols, anchors))
        alignSearched();
}

void Searcher::alignSearched()
{
    std::vector<AlignedBlock> blocks;
    for (auto& [queued, anchors] : m_searched) {
        MatchBlock& block = blocks.emplace_back(
            AlignedBlock{{queued.batch, std::move(anchors), queued.batch->text().size()}, {}});
        if (m_settings.match.mode == MatchMode::UniqueInBoth)
            block = m_log.measure(uniquePhase, [&] { return MumFilter().filter(block, m_context.stop); });
    }
    const auto extend = [&](const QueryBatch& batch, std::span<const Extension> extensions) {
        return extendInPages(m_search, m_extend, batch.text(), extensions, m_settings.gapped, m_context.stop);
    };
    alignBatches(blocks, m_reference, m_settings.gapped, extend, m_log, m_context.stop);
    for (std::size_t index = 0; index < blocks.size(); ++index)
        m_searched[index].queued.handOn(std::move(blocks[index]));
    m_searched.clear();
}

} // namespace warpbench::align
