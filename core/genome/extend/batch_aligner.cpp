#include "core/genome/extend/batch_aligner.h"

#include "core/base/parallel.h"
#include "core/genome/extend/strand_aligner.h"
#include "core/job/phase_log.h"

#include <deque>

namespace warpbench::genome {
namespace {

constexpr const char* chainPhase = "Chain the matches";

struct StrandWork {
    uint32_t record;
    std::span<RawMatch> matches;
    StrandAligner aligner;
    std::vector<Extension> extensions;
    std::vector<Alignment> alignments;
};

/// Answers the extensions that all strands have asked for. `results` must outlive their aligners' work.
void answer(std::span<StrandWork> strands, const BatchExtender& extend, ExtensionResults& results)
{
    std::vector<Extension> extensions;
    for (StrandWork& strand : strands) {
        strand.aligner.take({&results, extensions.size()});
        extensions.insert(extensions.end(), strand.extensions.begin(), strand.extensions.end());
    }
    if (!extensions.empty())
        results = extend(extensions);
}

std::vector<Alignment> takeAlignments(std::span<StrandWork> strands)
{
    std::vector<Alignment> all;
    for (auto strand = strands.begin(); strand != strands.end();) {
        const std::ptrdiff_t first = std::ssize(all);
        for (const uint32_t record = strand->record; strand != strands.end() && strand->record == record;
             ++strand)
            std::ranges::move(strand->alignments, std::back_inserter(all));
        std::ranges::sort(all.begin() + first, all.end(), {}, [](const Alignment& alignment) {
            const RecordRange& query = alignment.query;
            return std::tuple(alignment.reference.record, alignment.reference.begin, alignment.isReverse,
                              alignment.isReverse ? ~query.end : query.begin, alignment.reference.end,
                              query.length());
        });
    }
    return all;
}

} // namespace

AlignedBlock alignBatch(MatchBlock block, const RecordTable& reference, const ExtendOptions& options,
                        const BatchExtender& extend, PhaseLog& log, const std::stop_token& stop)
{
    std::vector<StrandWork> strands;
    for (const std::span<RawMatch> matches : splitByStrand(block.matches, *block.batch)) {
        const QueryStrand strand = block.batch->strandAt(matches.front().query);
        strands.push_back({strand.record, matches, StrandAligner(reference, strand, options), {}, {}});
    }
    const auto forEachStrand = [&](const std::function<void(StrandWork&)>& work) {
        const PhaseLog::Scope scope(log, chainPhase);
        parallelEach(strands.size(), stop, [&](std::size_t index) { work(strands[index]); });
    };

    forEachStrand([&](StrandWork& strand) {
        const auto position = [](const RawMatch& match) { return std::pair(match.query, match.reference); };
        if (!std::ranges::is_sorted(strand.matches, {}, position))
            std::ranges::sort(strand.matches, {}, position);
        strand.extensions = strand.aligner.planNear(findChains(strand.matches, reference, options, stop));
    });
    std::deque<ExtensionResults> results;
    answer(strands, extend, results.emplace_back());
    for (const auto plan : {&StrandAligner::planTrials, &StrandAligner::planFar, &StrandAligner::planCrowded,
                            &StrandAligner::planBackward}) {
        forEachStrand([&](StrandWork& strand) { strand.extensions = (strand.aligner.*plan)(); });
        answer(strands, extend, results.emplace_back());
    }
    forEachStrand([&](StrandWork& strand) { strand.alignments = strand.aligner.finish(); });
    return {{block.batch, {}, block.searchedTo}, takeAlignments(strands)};
}

} // namespace warpbench::genome
