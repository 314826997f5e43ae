#include "core/genome/chain/scored_chain.h"

#include <algorithm>

namespace warpbench::genome {
namespace {

using Link = ScoredChain::Link;

/// `path` has the indexes of anchors in one reference record, the last first.
ScoredChain chainOf(const LinkedAnchors& run, std::span<const uint32_t> path, uint32_t record)
{
    ScoredChain chain{record, run.record.length(), run.anchors[path.front()].isReverse, false, 0, {}};
    chain.links.resize(path.size());
    const Anchor& first = run.anchors[path.back()];
    const Anchor& last = run.anchors[path.front()];
    for (std::size_t index = 0; index < path.size(); ++index) {
        const Anchor& anchor = run.anchors[path[index]];
        const uint32_t offset = anchor.query - run.record.begin;
        const uint32_t position = chain.isReverse ? ~anchor.reference + 1 - anchor.length : anchor.reference;
        // A reverse chain is turned round, and so are its sums.
        chain.links[chain.isReverse ? index : path.size() - 1 - index] = {
            {run.reference.offsetIn(record, run.volumeStart + position),
             chain.flipped({offset, offset + anchor.length}).begin, anchor.length},
            chain.isReverse ? last.chainScore - anchor.chainScore + anchor.score
                            : anchor.chainScore - first.chainScore + first.score};
        chain.unsureScore += anchor.hasUnseenRivals ? anchor.score : 0;
    }
    return chain;
}

/// One of the first chains of a run of tiles that is far better than one with that span and score, and lies
/// around it.
const ScoredChain* outclassing(std::span<const ScoredChain> chains, QuerySpan span, std::int64_t score)
{
    constexpr std::size_t maxCompared = 16;
    for (const ScoredChain& big : chains.first(std::min(maxCompared, chains.size()))) {
        if (big.score() >= 10 * score && big.span().begin < span.begin && big.span().end > span.end)
            return &big;
    }
    return nullptr;
}

} // namespace

std::int64_t ScoredChain::scoreWithin(QuerySpan range) const
{
    const auto scoreBefore = [&](uint32_t position) {
        const auto end = std::ranges::partition_point(
            links, [&](const Link& link) { return link.query + link.length / 2 < position; });
        return end == links.begin() ? 0 : std::prev(end)->total;
    };
    range = flipped(range);
    return scoreBefore(range.end) - scoreBefore(range.begin);
}

std::vector<ScoredChain> traceChains(const LinkedAnchors& run, int32_t minScore)
{
    const std::span anchors = run.anchors;
    std::vector<bool> isPassed(anchors.size()); // A better chain goes on from there.
    std::vector<uint32_t> ends;
    for (auto index = static_cast<uint32_t>(anchors.size()); index-- > 0;) {
        const Anchor& anchor = anchors[index];
        if (!isPassed[index] && anchor.chainScore >= minScore)
            ends.push_back(index);
        if (anchor.chainScore > anchors[index - anchor.link].chainScore)
            isPassed[index - anchor.link] = true;
    }
    std::ranges::sort(ends, {}, [&](uint32_t end) { return std::pair(-anchors[end].chainScore, end); });

    const auto positionOf = [&](uint32_t index) {
        return run.volumeStart +
               (anchors[index].isReverse ? ~anchors[index].reference : anchors[index].reference);
    };
    std::vector<ScoredChain> chains;
    std::vector<bool> isTaken(anchors.size());
    std::vector<uint32_t> path;
    for (uint32_t index : ends) {
        while (!isTaken[index]) { // Links know no records, and may lead from one into the next.
            const uint32_t record = run.reference.recordAt(positionOf(index));
            for (path.clear(); !isTaken[index] && positionOf(index) - run.reference.starts[record] <
                                                      run.reference.length(record);
                 index -= anchors[index].link) {
                isTaken[index] = true;
                path.push_back(index);
            }
            // It starts where it has least to carry.
            const auto carried = [&](uint32_t one) { return anchors[one].chainScore - anchors[one].score; };
            const auto first = std::ranges::min_element(path, {}, carried);
            const int32_t score = anchors[path.front()].chainScore - carried(*first);
            if (score < minScore)
                continue;
            // Most are the other copies of a repeat, which the chain around them matches better.
            const QuerySpan span{anchors[*first].query - run.record.begin,
                                 anchors[path.front()].queryEnd() - run.record.begin};
            const ScoredChain* big = outclassing(chains, span, score);
            const bool isOutclassed = big != nullptr;
            if (!big || big->scoreWithin(span) < score)
                chains.emplace_back(chainOf(run, {path.begin(), first + 1}, record)).isOutclassed =
                    isOutclassed;
        }
    }
    return chains;
}

} // namespace warpbench::genome
