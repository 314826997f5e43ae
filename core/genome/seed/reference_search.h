#pragma once

#include "core/base/error.h"
#include "core/genome/seed/match_options.h"
#include "core/genome/seed/matcher.h"
#include "core/genome/seed/page_set.h"
#include "core/genome/sequence/memory_plan.h"
#include "core/job/phase_log.h"

#include <memory>

namespace warpbench::genome {

class MatchMerger;

/// Searches a reference of any size with one matcher. If the index does not fit the matcher's memory, it
/// takes a page at a time, and the matches are the same.
class ReferenceSearch {
public:
    struct Query {
        const PackedText* text;
        Matcher::MatchSink sink;
    };

    /// Tests shrink these. The defaults follow the matcher's memory and the computer's.
    struct Limits {
        uint32_t pageSize = 0;
        uint32_t tileSize = 1 << 22;
        uint64_t heldBytes = 0; ///< Of matches that wait for later pages.
    };

    /// Builds the first index.
    ReferenceSearch(std::unique_ptr<Matcher> matcher, const Reference& reference, const MatchOptions& options,
                    const JobContext& context, PhaseLog& log, const Limits& limits);

    std::size_t pageCount() const { return m_pages.pages().size(); }
    DeviceInfo deviceInfo() const { return m_matcher->deviceInfo(); }

    /// How many query symbols are worth gathering for one search(), since each builds every page's index
    /// anew.
    uint64_t symbolsAtOnce() const { return pageCount() == 1 ? 0 : m_limits.heldBytes; }

    /// Searches the first queries, as many as memory allows and at least one, and returns their number. Each
    /// one's sink has all its matches before the next has any. `progress` is told the share of pages done.
    std::size_t search(std::span<const Query> queries, const std::function<void(double)>& progress);

    uint64_t memoryBytes() const { return m_matcher->memoryBytes(); }
    const PageSet& pages() const { return m_pages; }

    /// For whoever has used the matcher's memory for something else.
    void forgetIndex() { m_indexed = nullptr; }

private:
    using Translation = std::function<RawMatch(const RawMatch&, const TextView& query)>;
    using Blocks = std::vector<BulkVector<RawMatch>>;

    void index(const PackedText& text, uint32_t minLength, const JobContext& context);
    void searchPage(const PackedText& text, const SearchOptions& options, const Translation& translate,
                    std::span<const Query> queries, std::vector<MatchMerger>& mergers);
    Blocks findAll(const PackedText& query, const SearchOptions& options, uint64_t sizeBytes);

    std::unique_ptr<Matcher> m_matcher;
    const Reference& m_reference;
    MatchOptions m_options;
    JobContext m_context;
    PhaseLog& m_log;
    MemoryPlan m_plan;
    Limits m_limits;
    PageSet m_pages;
    const PackedText* m_indexed = nullptr;
};

constexpr const char* searchPhase = "Find matches";

/// The Error for matches that must be held together, and do not fit the computer's memory.
Error tooManyMatches();

} // namespace warpbench::genome
