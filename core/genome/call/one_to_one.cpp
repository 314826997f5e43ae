#include "core/genome/call/one_to_one.h"

#include <queue>

namespace warpbench::genome {
namespace {

struct Candidate {
    RecordRange range;
    uint32_t group;
    double weight; ///< Of each base that it is the first to cover.
    std::size_t alignment;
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

/// `groupOf` gives the genome of each, where genomes have a cover each.
std::vector<bool> findCover(std::span<const Alignment> alignments, RecordRange Alignment::* side,
                            const auto& groupOf)
{
    std::vector<Candidate> candidates;
    for (const Alignment& alignment : alignments) {
        const double identity = alignment.counts.identity();
        candidates.push_back({alignment.*side, groupOf(alignment), identity * identity, candidates.size()});
    }
    std::ranges::sort(candidates, {}, [](const Candidate& candidate) {
        return std::tuple(candidate.group, candidate.range.record, candidate.range.begin,
                          ~candidate.range.end, candidate.alignment);
    });

    std::vector<bool> isInCover(alignments.size());
    for (auto begin = candidates.begin(), end = begin; begin != candidates.end(); begin = end) {
        end = std::find_if(begin, candidates.end(), [&](const Candidate& other) {
            return other.range.record != begin->range.record || other.group != begin->group;
        });
        for (const Candidate* member = bestCover({begin, end}); member; member = member->previous)
            isInCover[member->alignment] = true;
    }
    return isInCover;
}

uint32_t oneGroup(const Alignment& /*alignment*/)
{
    return 0;
}

struct ReferenceCover {
    std::vector<bool> isMember;
    bool isByGenome;
};

ReferenceCover coverReference(std::span<const Alignment> alignments, const RecordTable& query)
{
    constexpr double mostLostShare = 0.05; // The parts of one genome share only their repeats.
    const std::vector<bool> together = findCover(alignments, &Alignment::reference, oneGroup);
    if (query.genomeStarts.empty())
        return {together, false};
    const std::vector<bool> apart =
        findCover(alignments, &Alignment::reference,
                  [&](const Alignment& alignment) { return query.genomeOf(alignment.query.record); });
    const auto basesIn = [&](const std::vector<bool>& isMember) {
        double bases = 0;
        for (std::size_t index = 0; index < isMember.size(); ++index)
            bases += isMember[index] && alignments[index].isOneToOne ? alignments[index].query.length() : 0;
        return bases;
    };
    const bool isByGenome = basesIn(together) < (1 - mostLostShare) * basesIn(apart);
    return {isByGenome ? apart : together, isByGenome};
}

} // namespace

void markQueryCover(std::span<Alignment> alignments)
{
    for (std::size_t index = 0; const bool isMember : findCover(alignments, &Alignment::query, oneGroup))
        alignments[index++].isOneToOne = isMember;
}

bool keepOneToOne(std::span<Alignment> alignments, const RecordTable& query)
{
    const ReferenceCover cover = coverReference(alignments, query);
    for (std::size_t index = 0; index < alignments.size(); ++index)
        alignments[index].isOneToOne = alignments[index].isOneToOne && cover.isMember[index];
    return cover.isByGenome;
}

bool areOfSeveralGenomes(std::span<const Alignment> alignments, const RecordTable& query)
{
    return !query.genomeStarts.empty() && coverReference(alignments, query).isByGenome;
}

} // namespace warpbench::genome
