#include "core/genome/extend/chain_aligner.h"

#include "core/base/parallel.h"
#include "core/genome/extend/chain_plan.h"
#include "core/genome/extend/draft.h"
#include "core/genome/extend/path_cutter.h"
#include "core/genome/extend/piece_queue.h"

#include <algorithm>

namespace warpbench::genome {
namespace {

/// Each step is taken for all chains at once, so that a GPU gets their pieces together.
class ChainAligner {
public:
    ChainAligner(std::span<const ChainedQuery> queries, const AlignmentTexts& texts, const AlignRules& rules,
                 const PieceAligner& align, const std::stop_token& stop)
        : m_queries(queries),
          m_texts(texts),
          m_rules(rules),
          m_align(align),
          m_stop(stop),
          m_drafts(queries.size())
    {
    }

    std::vector<std::vector<ChainAlignment>> run()
    {
        fillChains();
        parallelEach(m_queries.size(), m_stop, [&](std::size_t query) { limitExtensions(query); });
        extendDrafts();
        std::vector<std::vector<ChainAlignment>> finished(m_queries.size());
        parallelEach(m_queries.size(), m_stop, [&](std::size_t query) {
            finished[query] =
                finishDrafts(std::move(m_drafts[query]), m_queries[query].range, m_texts, m_rules);
        });
        return finished;
    }

private:
    struct PlannedChain {
        std::size_t query;
        uint32_t chain;
        bool isPrimary;
        std::vector<UngappedBlock> plan = {};
        std::vector<PieceRequest> requests = {};
        std::size_t firstRequest = 0;
        std::vector<Draft> drafts = {};
    };

    struct OpenEnd {
        Draft* draft;
        bool isBegin;
    };

    bool needsMatrix(const Piece& piece) const
    {
        const uint32_t shared = std::min(piece.rows, piece.columns);
        return shared > 0 && (piece.zDrop > 0 ||
                              (shared <= m_rules.longestUnanchored && piece.cellCount() <= maxPieceCells));
    }

    void fillChains()
    {
        std::vector<PlannedChain> chains;
        for (std::size_t query = 0; query < m_queries.size(); ++query) {
            for (const uint32_t chain : m_queries[query].choice.primaries)
                chains.push_back({query, chain, true});
            for (const uint32_t chain : m_queries[query].choice.secondaries)
                chains.push_back({query, chain, false});
        }
        parallelEach(chains.size(), m_stop, [&](std::size_t index) { plan(chains[index]); });
        std::vector<PieceRequest> requests;
        for (PlannedChain& chain : chains) {
            chain.firstRequest = requests.size();
            requests.insert(requests.end(), chain.requests.begin(), chain.requests.end());
        }
        const AlignedPieces pieces = alignRequested(requests, m_rules.scores, m_align, m_stop);
        parallelEach(chains.size(), m_stop, [&](std::size_t index) { stitch(chains[index], pieces); });
        for (PlannedChain& chain : chains)
            std::ranges::move(chain.drafts, std::back_inserter(m_drafts[chain.query]));
    }

    void plan(PlannedChain& planned) const
    {
        const ChainedQuery& query = m_queries[planned.query];
        const ScoredChain& chain = query.chains[planned.chain];
        const SequencePair pair = m_texts.pairOf(chain.referenceRecord, query.range, chain.isReverse);
        planned.plan = planChain(chain, pair, m_rules.scores);
        for (std::size_t index = 1; index < planned.plan.size(); ++index) {
            const UngappedBlock& block = planned.plan[index - 1];
            if (const Piece piece = pieceBetween(block, planned.plan[index]); needsMatrix(piece))
                planned.requests.push_back(
                    {pair.reference.from(block.referenceEnd()), pair.query.from(block.queryEnd()), piece});
        }
    }

    void stitch(PlannedChain& planned, const AlignedPieces& pieces) const
    {
        const ChainedQuery& query = m_queries[planned.query];
        const ScoredChain& chain = query.chains[planned.chain];
        const SequencePair pair = m_texts.pairOf(chain.referenceRecord, query.range, chain.isReverse);
        std::vector<EditPath> paths;
        for (std::size_t index = 0, request = planned.firstRequest; index < planned.plan.size(); ++index) {
            const UngappedBlock& block = planned.plan[index];
            const Piece piece = pieceBetween(index == 0 ? UngappedBlock{} : planned.plan[index - 1], block);
            if (index > 0 && needsMatrix(piece))
                paths.back().append(pieces.editsOf(request++));
            else if (index > 0 && (piece.rows == 0 || piece.columns == 0))
                paths.back().append(std::array{Edit::of(EditKind::Insertion, piece.rows),
                                               Edit::of(EditKind::Deletion, piece.columns)});
            else
                paths.push_back({{block.reference, block.query}, {block.reference, block.query}});
            paths.back().appendUngapped(pair, block.length);
        }

        const auto addDraft = [&](EditPath& path, bool isReverse, uint32_t inversionLength) {
            planned.drafts.push_back({std::move(path),
                                      m_texts.pairOf(chain.referenceRecord, query.range, isReverse),
                                      chain.referenceRecord,
                                      isReverse,
                                      planned.isPrimary,
                                      inversionLength,
                                      {planned.chain}});
        };
        for (EditPath& path : paths) {
            if (path.edits.empty()) { // A lone point, which extension may yet grow.
                addDraft(path, chain.isReverse, 0);
                continue;
            }
            CutPath cut = cutPath(path, pair, chain.queryLength, m_rules);
            for (CutPath::Part& part : cut.parts) {
                addDraft(part.path, chain.isReverse, 0);
                Draft& draft =
                    planned.drafts.back(); // Mild scores would carry it through an inversion again.
                draft.pair.first = part.followsInversion ? draft.path.begin : draft.pair.first;
                draft.pair.last = part.precedesInversion ? draft.path.end : draft.pair.last;
            }
            for (CutPath::Inversion& inversion : cut.inversions)
                addDraft(inversion.path, !chain.isReverse, inversion.leastLength);
        }
    }

    /// An end may run through any length that nothing else has placed, but only a little way into the rest.
    /// In a satellite, each of many chains would otherwise be extended over all of it.
    void limitExtensions(std::size_t query)
    {
        constexpr uint32_t longestOverlap = 5000;
        const uint32_t length = m_texts.batch.records().length(m_queries[query].range.record);

        QueryClaims claims; // Their owners are known by their lengths.
        for (const Draft& draft : m_drafts[query]) {
            if (draft.isOfPrimary)
                claims.claim(draft.span(length), draft.span(length).length());
        }
        // One that lies inside a far longer one could not become its rival, however far it went.
        std::erase_if(m_drafts[query], [&](const Draft& draft) {
            const QuerySpan span = draft.span(length);
            uint64_t outclassed = 0;
            claims.forEachIn(span, [&](QuerySpan part, uint32_t ownerLength) {
                outclassed += ownerLength / 4 > span.length() + 2 * longestOverlap ? part.length() : 0;
            });
            return outclassed > 0 && outclassed == span.length();
        });
        for (Draft& draft : m_drafts[query]) {
            const QuerySpan free =
                claims.widened(draft.span(length), {0, length}).flippedIf(draft.isReverse, length);
            draft.pair.first.query =
                std::max(draft.pair.first.query, free.begin - std::min(free.begin, longestOverlap));
            draft.pair.last.query = std::min(draft.pair.last.query, free.end + longestOverlap);
        }
    }

    /// Most ends stop at once, so an end is given more room only when it has used what it had.
    void extendDrafts()
    {
        std::vector<OpenEnd> ends;
        for (std::vector<Draft>& drafts : m_drafts) {
            for (Draft& draft : drafts)
                ends.insert(ends.end(), {{&draft, true}, {&draft, false}});
        }
        constexpr uint32_t mostRows = 1 << 15;
        for (uint32_t rows = 1024; !ends.empty(); rows = std::min(4 * rows, mostRows)) {
            std::vector<PieceRequest> requests;
            std::erase_if(ends, [&](const OpenEnd& end) {
                const PieceRequest request = requestFor(end, rows);
                if (needsMatrix(request.piece))
                    requests.push_back(request);
                return !needsMatrix(request.piece);
            });
            const AlignedPieces pieces = alignRequested(requests, m_rules.scores, m_align, m_stop);

            std::vector<OpenEnd> unfinished;
            for (std::size_t index = 0; const OpenEnd& end : ends) {
                const std::span edits = pieces.editsOf(index);
                if (end.isBegin)
                    end.draft->path.prependBackwards(edits);
                else
                    end.draft->path.append(edits);
                if (!pieces.answers[index].hasDropped && requests[index].piece.rows == rows &&
                    (rows < mostRows || !edits.empty()))
                    unfinished.push_back(end);
                ++index;
            }
            ends = std::move(unfinished);
        }
    }

    PieceRequest requestFor(const OpenEnd& end, uint32_t mostRows) const
    {
        constexpr uint32_t margin = 112;
        const SequencePair& pair = end.draft->pair;
        const PathPoint point = end.isBegin ? end.draft->path.begin : end.draft->path.end;
        const uint32_t rows =
            std::min(mostRows, end.isBegin ? point.query - pair.first.query : pair.last.query - point.query);
        const uint32_t columns = std::min(
            rows + rows / 4 + margin, end.isBegin ? point.reference : pair.last.reference - point.reference);
        return {end.isBegin ? pair.reference.before(point.reference) : pair.reference.from(point.reference),
                end.isBegin ? pair.query.before(point.query) : pair.query.from(point.query),
                {0, rows, columns, margin, m_rules.zDrop}};
    }

    std::span<const ChainedQuery> m_queries;
    const AlignmentTexts& m_texts;
    const AlignRules& m_rules;
    const PieceAligner& m_align;
    const std::stop_token& m_stop;
    std::vector<std::vector<Draft>> m_drafts; ///< By query.
};

} // namespace

SequencePair AlignmentTexts::pairOf(uint32_t referenceRecord, const RecordRange& query, bool isReverse) const
{
    const uint64_t start = reference.records.starts[referenceRecord];
    const Volume& volume = reference.volumeAt(start);
    const QueryStrand strand = batch.strand(query.record);
    return {{volume.text.words().data(), volume.offsetOf(start)},
            {batch.text().words().data(), isReverse ? strand.end() - 1 : strand.start, isReverse, isReverse},
            {0, isReverse ? strand.length - query.end : query.begin},
            {reference.records.length(referenceRecord), isReverse ? strand.length - query.begin : query.end}};
}

std::vector<std::vector<ChainAlignment>> alignChains(std::span<const ChainedQuery> queries,
                                                     const AlignmentTexts& texts, const AlignRules& rules,
                                                     const PieceAligner& align, const std::stop_token& stop)
{
    return ChainAligner(queries, texts, rules, align, stop).run();
}

} // namespace warpbench::genome
