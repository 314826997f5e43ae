#include "core/genome/call/one_to_one.h"

#include <queue>

namespace warpbench::genome {
namespace {

struct Candidate {
    RecordRange range;
    double weight; ///< Of each base that it is the first to cover.
    std::size_t placement;
    double score = 0;                    ///< Of the best cover that ends in it.
    const Candidate* previous = nullptr; ///< In that cover.

    void consider(const Candidate* earlier)
    {
        const uint32_t from = earlier ? std::max(range.begin, earlier->range.end) : range.begin;
        const double total =
            (earlier ? earlier->score : 0) + weight * (static_cast<double>(range.end) - from);
        if (total > score && from < range.end) {
            score = total;
            previous = earlier;
        }
    }
};

const Candidate* better(const Candidate* a, const Candidate* b)
{
    return !a || b->score > a->score ? b : a;
}

/// The end of the best cover of one record. A candidate is tried after the best cover that ends before it,
/// the best of all, and the last few, so deep reads do not cost quadratic time.
const Candidate* bestCover(std::span<Candidate> candidates)
{
    constexpr std::size_t lookBack = 64;
    const auto endsLater = [](const Candidate* a, const Candidate* b) { return a->range.end > b->range.end; };
    std::priority_queue<const Candidate*, std::vector<const Candidate*>, decltype(endsLater)> open;
    const Candidate* bestClosed = nullptr;
    const Candidate* best = nullptr;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        Candidate& candidate = candidates[index];
        for (; !open.empty() && open.top()->range.end <= candidate.range.begin; open.pop())
            bestClosed = better(bestClosed, open.top());
        candidate.consider(bestClosed);
        candidate.consider(best);
        for (const Candidate& earlier : candidates.first(index).last(std::min(index, lookBack)))
            candidate.consider(&earlier);
        open.push(&candidate);
        best = better(best, &candidate);
    }
    return best;
}

std::vector<bool> findCover(std::span<const Placement> placements, RecordRange Placement::* side)
{
    std::vector<Candidate> candidates;
    for (const Placement& placement : placements) {
        const double identity = placement.counts.identity();
        candidates.push_back({placement.*side, identity * identity, candidates.size()});
    }
    std::ranges::sort(candidates, {}, [](const Candidate& candidate) {
        return std::tuple(candidate.range.record, candidate.range.begin, ~candidate.range.end,
                          candidate.placement);
    });

    std::vector<bool> isInCover(placements.size());
    for (auto begin = candidates.begin(), end = begin; begin != candidates.end(); begin = end) {
        end = std::find_if(begin, candidates.end(),
                           [&](const Candidate& other) { return other.range.record != begin->range.record; });
        for (const Candidate* member = bestCover({begin, end}); member; member = member->previous)
            isInCover[member->placement] = true;
    }
    return isInCover;
}

} // namespace

std::vector<bool> findOneToOne(std::span<const Placement> placements)
{
    std::vector<bool> isKept = findCover(placements, &Placement::reference);
    const std::vector<bool> coversQuery = findCover(placements, &Placement::query);
    for (std::size_t index = 0; index < isKept.size(); ++index)
        isKept[index] = isKept[index] && coversQuery[index];
    return isKept;
}

OneToOne findOneToOne(std::span<const Placement> placements, std::span<const uint64_t> fileRecords)
{
    constexpr double mostLostShare = 0.05; // The parts of one genome share only their repeats.
    const std::vector<bool> together = findOneToOne(placements);
    if (fileRecords.size() < 2)
        return {together};

    std::vector<bool> apart;
    uint64_t endRecord = 0;
    for (std::span rest = placements; const uint64_t records : fileRecords) {
        endRecord += records;
        const std::span own(rest.begin(), std::ranges::find_if(rest, [&](const Placement& placement) {
                                return placement.query.record >= endRecord;
                            }));
        std::ranges::copy(findOneToOne(own), std::back_inserter(apart));
        rest = rest.subspan(own.size());
    }
    const auto basesIn = [&](const std::vector<bool>& isKept) {
        double bases = 0;
        for (std::size_t index = 0; index < isKept.size(); ++index)
            bases += isKept[index] ? placements[index].query.length() : 0;
        return bases;
    };
    return basesIn(together) < (1 - mostLostShare) * basesIn(apart) ? OneToOne{apart, true}
                                                                    : OneToOne{together};
}

} // namespace warpbench::genome
