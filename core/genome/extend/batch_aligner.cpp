#include "core/genome/extend/batch_aligner.h"

#include "core/base/parallel.h"
#include "core/genome/extend/strand_aligner.h"
#include "core/job/phase_log.h"

#include <deque>

namespace warpbench::genome {
namespace {

constexpr const char* chainPhase = "Chain the matches";
constexpr const char* extendPhase = "Align the gaps";

struct StrandWork {
    std::size_t index;
    AlignedBlock* block;
    uint32_t record;
    std::span<RawMatch> matches;
    StrandAligner aligner;
    std::vector<Extension> extensions;
    std::vector<Alignment> alignments;
};

/// The extensions that all strands have asked for, answered a batch at a time.
class Round {
public:
    Round(std::span<const StrandWork> strands, const BatchExtender& extend, PhaseLog& log)
    {
        const PhaseLog::Scope scope(log, extendPhase);
        for (auto strand = strands.begin(); strand != strands.end();) {
            const AlignedBlock* const block = strand->block;
            ExtensionResults& results = m_results.emplace_back();
            std::vector<Extension> extensions;
            for (; strand != strands.end() && strand->block == block; ++strand) {
                m_answers.push_back({results, extensions.size()});
                extensions.insert(extensions.end(), strand->extensions.begin(), strand->extensions.end());
            }
            if (!extensions.empty())
                results = extend(*block->batch, extensions);
        }
    }

    const StrandAligner::Answers& answersFor(const StrandWork& strand) const
    {
        return m_answers[strand.index];
    }

private:
    std::deque<ExtensionResults> m_results;
    std::vector<StrandAligner::Answers> m_answers;
};

void moveToBlocks(std::vector<StrandWork>& strands)
{
    const auto recordOf = [](const StrandWork& strand) { return std::pair(strand.block, strand.record); };
    for (auto strand = strands.begin(); strand != strands.end();) {
        std::vector<Alignment>& all = strand->block->alignments;
        const std::ptrdiff_t first = std::ssize(all);
        for (const auto record = recordOf(*strand); strand != strands.end() && recordOf(*strand) == record;
             ++strand)
            std::ranges::move(strand->alignments, std::back_inserter(all));
        std::ranges::sort(all.begin() + first, all.end(), {}, [](const Alignment& alignment) {
            const RecordRange& query = alignment.query;
            return std::tuple(alignment.reference.record, alignment.reference.begin, alignment.isReverse,
                              alignment.isReverse ? ~query.end : query.begin, alignment.reference.end,
                              query.length());
        });
    }
}

} // namespace

void alignBatches(std::span<AlignedBlock> blocks, const RecordTable& reference, const ExtendOptions& options,
                  const BatchExtender& extend, PhaseLog& log, const std::stop_token& stop)
{
    std::vector<StrandWork> strands;
    for (AlignedBlock& block : blocks) {
        for (const std::span<RawMatch> matches : splitByStrand(block.matches, *block.batch)) {
            const QueryStrand strand = block.batch->strandAt(matches.front().query);
            strands.push_back({strands.size(),
                               &block,
                               strand.record,
                               matches,
                               StrandAligner(reference, strand, options),
                               {},
                               {}});
        }
    }
    const auto forEachStrand = [&](const std::function<void(StrandWork&)>& work) {
        const PhaseLog::Scope scope(log, chainPhase);
        parallelChunks(strands.size(), strands.size() / 256 + 1, stop,
                       [&](std::size_t begin, std::size_t end) {
                           std::ranges::for_each(std::span(strands).subspan(begin, end - begin), work);
                       });
    };

    forEachStrand([&](StrandWork& strand) {
        const auto position = [](const RawMatch& match) { return std::pair(match.query, match.reference); };
        if (!std::ranges::is_sorted(strand.matches, {}, position))
            std::ranges::sort(strand.matches, {}, position);
        strand.extensions = strand.aligner.planNear(findChains(strand.matches, reference, options, stop));
    });
    const Round nearby(strands, extend, log);
    forEachStrand(
        [&](StrandWork& strand) { strand.extensions = strand.aligner.planFar(nearby.answersFor(strand)); });
    const Round distant(strands, extend, log);
    forEachStrand([&](StrandWork& strand) {
        strand.extensions =
            strand.aligner.planBackward(nearby.answersFor(strand), distant.answersFor(strand));
    });
    const Round backward(strands, extend, log);
    forEachStrand(
        [&](StrandWork& strand) { strand.alignments = strand.aligner.finish(backward.answersFor(strand)); });
    moveToBlocks(strands);
    for (AlignedBlock& block : blocks)
        block.matches = BulkVector<RawMatch>();
}

} // namespace warpbench::genome
