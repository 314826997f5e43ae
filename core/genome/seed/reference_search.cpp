#include "core/genome/seed/reference_search.h"

#include "core/base/parallel.h"
#include "core/base/process_limits.h"
#include "core/genome/seed/match_merger.h"

#include <future>
#include <numeric>

namespace warpbench::genome {
namespace {

constexpr uint32_t smallestPage = 1 << 16;

/// If not even the smallest fits, building its index says how much memory that needs.
uint32_t largestPage(const Matcher& matcher, const Alphabet& alphabet, uint32_t minLength)
{
    const auto fits = [&](uint32_t size) {
        const uint64_t textBytes = (uint64_t{size} << alphabet.symbolShift) / 7 + 16; // With its repeats.
        return textBytes + matcher.indexBytes(size, indexShapeFor(alphabet, size, minLength)) <=
               matcher.memoryBytes();
    };
    return partitionPoint(smallestPage + 1, maxTextSize + 1, fits) - 1;
}

PageSet pagesFor(const Matcher& matcher, const Reference& reference, uint32_t minLength,
                 const std::stop_token& stop)
{
    for (uint32_t size = largestPage(matcher, reference.alphabet, minLength);;) {
        PageSet pages(reference, size, minLength, stop);
        const auto tooLarge = std::ranges::find_if_not(pages.pages(), [&](const Page& page) {
            return matcher.canIndex(*page.text,
                                    indexShapeFor(reference.alphabet, page.text->size(), minLength));
        });
        if (tooLarge == pages.pages().end() || size == smallestPage)
            return pages;
        size = std::max(smallestPage, tooLarge->text->size() / 8 * 7);
    }
}

} // namespace

Error tooManyMatches()
{
    return {ErrorCode::Failed, "A query has more matches than this computer's memory can hold.",
            "Raise the shortest match (-l), keep only unique matches, or match only A, C, G and T (-n)."};
}

ReferenceSearch::ReferenceSearch(std::unique_ptr<Matcher> matcher, const Reference& reference,
                                 const MatchOptions& options, const JobContext& context, PhaseLog& log,
                                 const Limits& limits)
    : m_matcher(std::move(matcher)),
      m_reference(reference),
      m_options(options),
      m_context(context),
      m_log(log),
      m_plan{usableMemoryBytes()},
      m_limits(limits),
      m_pages(limits.pageSize > 0 ? PageSet(reference, limits.pageSize, options.minLength, context.stop)
                                  : pagesFor(*m_matcher, reference, options.minLength, context.stop))
{
    if (m_limits.heldBytes == 0)
        m_limits.heldBytes = m_plan.waitingMatchBytes();
    context.progress({indexPhase, 0});
    index(*m_pages.pages().front().text, options.minLength, context);
    m_context.progress = [](const Progress&) {};
}

void ReferenceSearch::index(const PackedText& text, uint32_t minLength, const JobContext& context)
{
    if (std::exchange(m_indexed, &text) == &text)
        return;
    const PhaseLog::Scope scope(m_log, indexPhase);
    m_matcher->buildIndex(text, indexShapeFor(m_reference.alphabet, text.size(), minLength), context);
}

std::size_t ReferenceSearch::search(std::span<const Query> queries,
                                    const std::function<void(double)>& progress)
{
    const bool keepsAll = m_options.mode == MatchMode::All;
    if (pageCount() == 1) {
        const PhaseLog::Scope scope(m_log, searchPhase);
        const auto sink = [&](BulkVector<RawMatch> matches, uint32_t searchedTo) {
            m_log.wait(searchPhase, [&] { queries.front().sink(std::move(matches), searchedTo); });
        };
        if (queries.size() > 1)
            m_matcher->expect(*queries[1].text);
        m_matcher->search(*queries.front().text,
                          {m_options.minLength, keepsAll ? Selection::All : Selection::Unique}, sink,
                          m_context.stop);
        return 1;
    }

    std::vector<MatchMerger> mergers;
    for (const Query& query : queries)
        mergers.emplace_back(m_reference, query.text->size(), keepsAll, m_limits.tileSize);
    for (std::size_t done = 0; const Page& page : m_pages.pages()) {
        progress(static_cast<double>(done++) / static_cast<double>(pageCount()));
        const auto place = [&](const RawMatch& match, const TextView& query) {
            return RawMatch{page.wholePosition(match.reference), match.query,
                            page.isCutShort(match, query) ? 0 : match.length};
        };
        searchPage(*page.text, {m_options.minLength, keepsAll ? Selection::All : Selection::Longest}, place,
                   queries, mergers);
    }
    if (const PackedText* seams = m_pages.seams())
        searchPage(*seams, m_pages.seamOptions(), std::bind_front(&PageSet::completed, &m_pages), queries,
                   mergers);

    for (std::size_t index = 0; index < mergers.size(); ++index)
        mergers[index].handOn(queries[index].sink, m_context.stop);
    return mergers.size();
}

/// One query's matches are merged while the next is searched. When they outgrow their share of memory, the
/// last queries are left for another time.
void ReferenceSearch::searchPage(const PackedText& text, const SearchOptions& options,
                                 const Translation& translate, std::span<const Query> queries,
                                 std::vector<MatchMerger>& mergers)
{
    index(text, options.minLength, m_context);
    const PhaseLog::Scope scope(m_log, searchPhase);
    const auto merge = [&](std::size_t index, Blocks blocks) {
        const TextView query = queries[index].text->view();
        for (BulkVector<RawMatch>& block : blocks) {
            parallelChunks(block.size(), 1 << 14, m_context.stop, [&](std::size_t begin, std::size_t end) {
                for (RawMatch& match : std::span(block).subspan(begin, end - begin))
                    match = translate(match, query);
            });
            mergers[index].add(std::exchange(block, {}));
        }
        mergers[index].settle(m_context.stop);
    };
    const auto heldBytes = [&] {
        return std::transform_reduce(mergers.begin(), mergers.end(), uint64_t{0}, std::plus(),
                                     std::mem_fn(&MatchMerger::sizeBytes));
    };
    const auto find = [&](std::size_t index) {
        if (index + 1 < mergers.size())
            m_matcher->expect(*queries[index + 1].text);
        return findAll(*queries[index].text, options, mergers[index].sizeBytes());
    };
    Blocks found = find(0);
    for (std::size_t index = 0; index < mergers.size(); ++index) {
        std::future<void> merged =
            std::async(std::launch::async | std::launch::deferred, merge, index, std::exchange(found, {}));
        if (index + 1 < mergers.size())
            found = find(index + 1);
        merged.get();
        while (mergers.size() > 1 && heldBytes() > m_limits.heldBytes)
            mergers.pop_back();
    }
}

/// `sizeBytes` is that of the query's matches in earlier pages.
ReferenceSearch::Blocks ReferenceSearch::findAll(const PackedText& query, const SearchOptions& options,
                                                 uint64_t sizeBytes)
{
    Blocks blocks;
    const auto keep = [&](BulkVector<RawMatch> matches, uint32_t /*searchedTo*/) {
        sizeBytes += matches.size() * sizeof(RawMatch);
        if (sizeBytes > m_plan.queryMatchBytes())
            throw tooManyMatches();
        blocks.push_back(std::move(matches));
    };
    m_matcher->search(query, options, keep, m_context.stop);
    return blocks;
}

} // namespace warpbench::genome
