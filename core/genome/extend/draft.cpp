#include "core/genome/extend/draft.h"

#include <algorithm>
#include <numeric>

namespace warpbench::genome {
namespace {

/// One mismatch just before the end of a record costs more than the matches after it can win back. But it is
/// far likelier to be a variant than the end of the likeness. `last` is where both records end.
void reachEnds(EditPath& path, const SequencePair& pair, PathPoint last, const BaseScores& scores)
{
    const auto isWorthIt = [&](const UngappedBlock& rest) {
        constexpr uint32_t longest = 32;
        if (rest.length > longest)
            return false;
        int32_t score = static_cast<int32_t>(rest.length) * scores.match;
        pair.forEachMismatchIn(rest, scores,
                               [&](uint32_t /*offset*/, int32_t one) { score += one - scores.match; });
        return score > scores.transversion;
    };
    const uint32_t after = std::min(last.reference - path.end.reference, last.query - path.end.query);
    if (isWorthIt({path.end.reference, path.end.query, after}))
        path.appendUngapped(pair, after);

    const uint32_t before = std::min(path.begin.reference, path.begin.query);
    const PathPoint first{path.begin.reference - before, path.begin.query - before};
    if (isWorthIt({first.reference, first.query, before})) {
        EditPath start{first, first};
        start.appendUngapped(pair, before);
        std::ranges::reverse(start.edits);
        path.prependBackwards(start.edits);
    }
    path.trimToMatches();
}

/// The diagonals that a path touches. They spare a walk along a whole chromosome for each repeat inside it.
struct DiagonalRange {
    std::int64_t low;
    std::int64_t high;

    explicit DiagonalRange(const EditPath& path) : low(path.begin.diagonal()), high(low)
    {
        for (PathPoint point = path.begin; const Edit edit : path.edits) {
            point = point.after(edit);
            low = std::min(low, point.diagonal());
            high = std::max(high, point.diagonal());
        }
    }
};

void mergeMeeting(std::vector<Draft>& drafts)
{
    std::ranges::stable_sort(drafts, {}, [](const Draft& draft) {
        return std::tuple(draft.referenceRecord, draft.isReverse, draft.path.begin.reference);
    });
    std::vector<std::pair<Draft*, DiagonalRange>> open;
    for (Draft& draft : drafts) {
        std::erase_if(open, [&](const auto& one) {
            const Draft& earlier = *one.first;
            return earlier.referenceRecord != draft.referenceRecord || earlier.isReverse != draft.isReverse ||
                   earlier.path.end.reference <= draft.path.begin.reference;
        });
        const DiagonalRange own(draft.path);
        for (auto& [earlier, range] : open) {
            if (own.low > range.high || own.high < range.low || !earlier->path.absorb(draft.path))
                continue;
            range.low = std::min(range.low, own.low);
            range.high = std::max(range.high, own.high);
            earlier->inversionLength = std::min(earlier->inversionLength, draft.inversionLength);
            earlier->chains.push_back(draft.chains.front());
            draft.path.edits.clear();
            break;
        }
        if (!draft.path.edits.empty())
            open.emplace_back(&draft, own);
    }
}

/// An inversion and its flanks each run a few bases into the other by chance. Variant callers take parts that
/// overlap for something else.
void fitInversions(std::span<Draft> drafts, uint32_t queryLength)
{
    std::vector<Draft*> parts;
    for (Draft& draft : drafts) {
        if (draft.isOfPrimary && !draft.path.edits.empty())
            parts.push_back(&draft);
    }
    std::ranges::stable_sort(parts, {}, [&](const Draft* draft) { return draft->span(queryLength).begin; });
    for (std::size_t index = 1; index + 1 < parts.size(); ++index) {
        Draft& middle = *parts[index];
        const Draft& left = *parts[middle.isReverse ? index - 1 : index + 1];
        const Draft& right = *parts[middle.isReverse ? index + 1 : index - 1];
        const auto isFlank = [&](const Draft& flank) {
            return flank.referenceRecord == middle.referenceRecord && flank.isReverse != middle.isReverse;
        };
        const uint32_t first = std::max(left.path.end.reference, middle.path.begin.reference);
        const uint32_t last = std::min(right.path.begin.reference, middle.path.end.reference);
        const uint32_t length = middle.path.end.reference - middle.path.begin.reference;
        constexpr uint32_t mostByChance = 100;
        if (isFlank(left) && isFlank(right) && first < last &&
            length - (last - first) <= std::min(mostByChance, length / 3))
            middle.path.clipTo(first, last);
    }
}

} // namespace

std::vector<ChainAlignment> finishDrafts(std::vector<Draft> drafts, const RecordRange& query,
                                         const AlignmentTexts& texts, const AlignRules& rules)
{
    const uint32_t queryLength = texts.batch.records().length(query.record);
    if (drafts.size() > 1) {
        mergeMeeting(drafts);
        fitInversions(drafts, queryLength);
    }
    std::vector<ChainAlignment> finished;
    for (Draft& draft : drafts) {
        EditPath& path = draft.path;
        if (path.edits.empty())
            continue;
        reachEnds(path, draft.pair, {texts.reference.records.length(draft.referenceRecord), queryLength},
                  rules.scores.bases);
        path.alignIndelsLeft(draft.pair);
        const std::vector<int32_t> scores = editScoresOf(path, draft.pair, rules);

        Alignment alignment;
        alignment.reference = {draft.referenceRecord, path.begin.reference, path.end.reference};
        alignment.query = {query.record, draft.span(queryLength).begin, draft.span(queryLength).end};
        alignment.isReverse = draft.isReverse;
        alignment.role = draft.inversionLength > 0 ? Alignment::Role::Inversion : Alignment::Role::Primary;
        alignment.score = std::reduce(scores.begin(), scores.end(), std::int64_t{0});
        alignment.counts = EditCounts::of(path.edits);
        alignment.edits = std::move(path.edits);
        std::ranges::sort(draft.chains);
        draft.chains.erase(std::ranges::unique(draft.chains).begin(), draft.chains.end());
        if (alignment.query.length() >= draft.inversionLength)
            finished.push_back({std::move(alignment), std::move(draft.chains)});
    }
    return finished;
}

} // namespace warpbench::genome
