#include "core/align/pages/reference_search.h"

#include "core/align/pages/match_merger.h"
#include "core/base/parallel.h"
#include "core/base/process_limits.h"

#include <future>
#include <map>
#include <numeric>

namespace warpbench::align {
namespace {

/// If not even the smallest fits, building its index says how much memory that needs.
uint32_t largestPage(const Matcher& matcher, const Alphabet& alphabet, uint32_t minLength)
{
    constexpr uint32_t smallest = 1 << 16;
    const auto fits = [&](uint32_t size) {
        const uint64_t textBytes = (uint64_t{size} << alphabet.symbolShift) / 7 + 16; // With its stretches.
        return textBytes + matcher.indexBytes(size, alphabet.indexShape(size, minLength)) <=
               matcher.memoryBytes();
    };
    return partitionPoint(smallest + 1, maxTextSize + 1, fits) - 1;
}

/// The words of a text that starts at `textStart`, from one of its positions to another.
Bases basesOf(const PackedText& text, uint64_t textStart, uint64_t begin, uint64_t end)
{
    const uint64_t endWord = std::min<uint64_t>(text.words().size(), end / 16 + 1);
    return {&text.words()[begin / 16], endWord - begin / 16, textStart + begin / 16 * 16};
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
      m_pages(reference,
              limits.pageSize > 0 ? limits.pageSize
                                  : largestPage(*m_matcher, reference.alphabet, options.minLength),
              options.minLength, context.stop)
{
    if (m_limits.heldBytes == 0)
        m_limits.heldBytes = m_plan.waitingMatchBytes();
    context.progress({indexPhase, 0});
    index(*m_pages.pages().front().text, options.minLength, context);
    m_context.progress = [](const Progress&) {};
}

uint64_t ReferenceSearch::symbolsAtOnce() const
{
    return pageCount() == 1 ? 0 : m_limits.heldBytes;
}

void ReferenceSearch::index(const PackedText& text, uint32_t minLength, const JobContext& context)
{
    if (std::exchange(m_indexed, &text) == &text)
        return;
    const PhaseLog::Scope scope(m_log, indexPhase);
    m_matcher->buildIndex(text, m_reference.alphabet.indexShape(text.size(), minLength), context);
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
    Blocks found = findAll(*queries.front().text, options, mergers.front().sizeBytes());
    for (std::size_t index = 0; index < mergers.size(); ++index) {
        std::future<void> merged =
            std::async(std::launch::async | std::launch::deferred, merge, index, std::exchange(found, {}));
        if (const std::size_t next = index + 1; next < mergers.size())
            found = findAll(*queries[next].text, options, mergers[next].sizeBytes());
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

ExtensionResults ReferenceSearch::extend(const PackedText& query, std::span<const Extension> extensions,
                                         uint32_t breakLength)
{
    const Bases queryBases = basesOf(query, 0, 0, unlimited);
    const auto extendWithin = [&](const Bases& reference, std::span<const Extension> some) {
        return m_matcher->extend({reference, queryBases, some, breakLength}, m_context.stop);
    };
    if (pageCount() == 1)
        return extendWithin(basesOf(*m_indexed, 0, 0, unlimited), extensions);

    // Without its index, the text of this many pages takes a quarter of the memory, and can stay in it.
    const bool takesWholeVolumes = pageCount() <= 16;
    std::map<std::tuple<const Volume*, uint32_t, uint32_t>, std::vector<std::size_t>> byPart;
    for (std::size_t index = 0; index < extensions.size(); ++index) {
        const Page& page =
            *std::prev(std::ranges::upper_bound(m_pages.pages(), extensions[index].reference, {},
                                                [](const Page& each) { return each.wholePosition(1); }));
        byPart[takesWholeVolumes ? std::tuple(page.volume, 0U, page.volume->text.size())
                                 : std::tuple(page.volume, page.begin, page.end)]
            .push_back(index);
    }
    m_indexed = nullptr;
    ExtensionResults results{std::vector<Extended>(extensions.size()), {}};
    for (const auto& [range, indices] : byPart) {
        const auto [volume, begin, end] = range;
        std::vector<Extension> some;
        for (const std::size_t index : indices)
            some.push_back(extensions[index]);
        const Bases around =
            basesOf(volume->text, volume->start, begin - std::min<uint32_t>(begin, maxExtensionLength),
                    uint64_t{end} + maxExtensionLength);
        const ExtensionResults part = extendWithin(around, some);
        const uint32_t firstEdit = results.appendEdits(part.edits);
        for (std::size_t place = 0; place < indices.size(); ++place) {
            results.answers[indices[place]] = part.answers[place];
            results.answers[indices[place]].firstEdit += firstEdit;
        }
    }
    return results;
}

} // namespace warpbench::align
