#include "core/align/gapped/batch_aligner.h"

#include "core/align/gapped/strand_aligner.h"
#include "core/base/parallel.h"
#include "core/job/phase_log.h"

namespace warpbench::align {
namespace {

constexpr const char* chainPhase = "Chain the matches";
constexpr const char* extendPhase = "Align the gaps";

struct StrandWork {
    std::size_t index;
    std::span<RawMatch> matches;
    uint32_t record;
    StrandAligner aligner;
    std::vector<Extension> extensions;
    std::vector<Path> paths;
};

/// The extensions that all strands have asked for, answered at once.
class Round {
public:
    Round(std::span<const StrandWork> strands, const Extender& extend, PhaseLog& log)
    {
        const PhaseLog::Scope scope(log, extendPhase);
        std::vector<Extension> extensions;
        for (const StrandWork& strand : strands) {
            m_firstAnswers.push_back(extensions.size());
            extensions.insert(extensions.end(), strand.extensions.begin(), strand.extensions.end());
        }
        if (!extensions.empty())
            m_results = extend(extensions);
    }

    StrandAligner::Answers answersFor(const StrandWork& strand) const
    {
        return {m_results, m_firstAnswers[strand.index]};
    }

private:
    ExtensionResults m_results;
    std::vector<std::size_t> m_firstAnswers;
};

std::vector<Path> inOutputOrder(std::vector<StrandWork>& strands)
{
    std::vector<Path> paths;
    for (auto strand = strands.begin(); strand != strands.end();) {
        const std::ptrdiff_t first = std::ssize(paths);
        for (const uint32_t record = strand->record; strand != strands.end() && strand->record == record;
             ++strand)
            std::ranges::move(strand->paths, std::back_inserter(paths));
        std::sort(paths.begin() + first, paths.end(), [](const Path& a, const Path& b) {
            return std::tie(a.reference, a.query, a.referenceEnd, a.queryEnd) <
                   std::tie(b.reference, b.query, b.referenceEnd, b.queryEnd);
        });
    }
    return paths;
}

} // namespace

std::vector<Path> alignBatch(MatchBlock anchors, const RecordTable& reference, const GappedOptions& options,
                             const Extender& extend, PhaseLog& log, const std::stop_token& stop)
{
    std::vector<StrandWork> strands;
    for (const std::span<RawMatch> matches : splitByStrand(anchors.matches, *anchors.batch)) {
        const QueryStrand strand = anchors.batch->strandAt(matches.front().query);
        strands.push_back(
            {strands.size(), matches, strand.record, StrandAligner(reference, strand, options), {}, {}});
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
        [&](StrandWork& strand) { strand.paths = strand.aligner.finish(backward.answersFor(strand)); });
    return inOutputOrder(strands);
}

} // namespace warpbench::align
