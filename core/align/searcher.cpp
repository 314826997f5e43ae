#include "core/align/searcher.h"

#include "core/align/gapped/batch_aligner.h"
#include "core/align/output/mum_filter.h"
#include "core/base/parallel.h"
#include "core/base/units.h"

namespace warpbench::align {

void FloodWatch::count(uint64_t matches, std::optional<double> shareDone, const JobContext& context)
{
    constexpr double enoughToJudge = 2e7;
    constexpr double flood = 1e9;
    constexpr double bytesPerRow = 30;
    const auto found = static_cast<double>(m_matches += matches);
    const double expected = found / std::max(shareDone.value_or(1), 1e-9);
    if (found >= enoughToJudge && expected >= flood && !m_hasWarned.test_and_set())
        context.notify(
            {true, QString("At this rate the job will find %1 matches, which are %2 as text. To find "
                           "fewer, raise the shortest match (-l) or keep only unique matches.")
                       .arg(formatShortCount(expected), formatByteSum(expected * bytesPerRow))});
}

void Searcher::run(Channel<BatchTicket>& tickets)
{
    for (gather(tickets); !m_waiting.empty(); gather(tickets)) {
        std::vector<ReferenceSearch::Query> queries;
        queries.reserve(m_waiting.size());
        for (Waiting& waiting : m_waiting)
            queries.push_back(
                {&waiting.ticket.batch->text(), std::bind_front(&Searcher::take, this, std::ref(waiting))});
        InputShare share = m_waiting.front().ticket.share;
        share.end = m_waiting.back().ticket.share.end;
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

void Searcher::gather(Channel<BatchTicket>& tickets)
{
    uint64_t symbols = 0;
    for (const Waiting& waiting : m_waiting)
        symbols += waiting.ticket.batch->text().size();
    while (symbols <= m_search.symbolsAtOnce()) {
        std::optional<BatchTicket> ticket = tickets.pop();
        if (!ticket)
            return;
        symbols += ticket->batch->text().size();
        m_waiting.push_back({std::move(*ticket), {}});
    }
}

void Searcher::take(Waiting& waiting, BulkVector<RawMatch> matches, uint32_t searchedTo)
{
    const BatchTicket& ticket = waiting.ticket;
    const std::optional<double> share =
        ticket.share.at(static_cast<double>(searchedTo) / ticket.batch->text().size());
    if (m_search.pageCount() == 1)
        m_context.progress({searchPhase, share});
    m_flood.count(matches.size(), share, m_context);
    if (!m_settings.gapped.isOn) {
        ticket.handOn({ticket.batch, std::move(matches), searchedTo});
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
        records += searched.ticket.batch->records().count();
        symbols += searched.ticket.batch->text().size();
        anchors += searched.anchors.size();
    }
    if (std::cmp_greater_equal(records, threadCount()) || !m_plan.mayAlignMore(symbols, anchors))
        alignSearched();
}

void Searcher::alignSearched()
{
    std::vector<MatchBlock> blocks;
    for (auto& [ticket, anchors] : m_searched) {
        MatchBlock& block =
            blocks.emplace_back(MatchBlock{ticket.batch, std::move(anchors), ticket.batch->text().size()});
        if (m_settings.match.mode == MatchMode::UniqueInBoth)
            block = m_log.measure(uniquePhase, [&] { return MumFilter().filter(block, m_context.stop); });
    }
    const auto extend = [&](const QueryBatch& batch, std::span<const Extension> extensions) {
        return m_search.extend(batch.text(), extensions, m_settings.gapped.breakLength);
    };
    alignBatches(blocks, m_reference, m_settings.gapped, extend, m_log, m_context.stop);
    for (std::size_t index = 0; index < blocks.size(); ++index)
        m_searched[index].ticket.handOn(std::move(blocks[index]));
    m_searched.clear();
}

} // namespace warpbench::align
