#include "core/genome/call/one_to_one.h"

#include "core/genome/call/haplotypes.h"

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

} // namespace

void markQueryCover(std::span<Alignment> alignments)
{
    for (std::size_t index = 0; const bool isMember : findCover(alignments, &Alignment::query, oneGroup))
        alignments[index++].isOneToOne = isMember;
}

std::vector<Alignment*> queryCoverOf(std::span<Alignment> alignments)
{
    std::vector<Alignment*> cover;
    for (Alignment& alignment : alignments) {
        if (alignment.isOneToOne)
            cover.push_back(&alignment);
    }
    std::ranges::stable_sort(
        cover, {}, [](const Alignment* one) { return std::pair(one->query.record, one->query.begin); });
    return cover;
}

void keepOneToOne(std::span<Alignment> alignments, std::span<const uint32_t> groups)
{
    const std::vector<bool> isMember =
        findCover(alignments, &Alignment::reference,
                  [&](const Alignment& alignment) { return groups[alignment.query.record]; });
    for (std::size_t index = 0; index < alignments.size(); ++index)
        alignments[index].isOneToOne = alignments[index].isOneToOne && isMember[index];
}

std::vector<uint32_t> groupRecords(std::span<const Alignment> alignments, const RecordTable& query,
                                   bool findsHaplotypes)
{
    std::vector<uint32_t> groups(query.count());
    if (areOfSeveralGenomes(alignments, query)) {
        for (uint32_t record = 0; record < query.count(); ++record)
            groups[record] = query.genomeOf(record);
    } else if (findsHaplotypes) {
        for (const uint32_t record : findSecondHaplotype(alignments, &Alignment::isOneToOne))
            groups[record] = 1;
    }
    return groups;
}

bool areOfSeveralGenomes(std::span<const Alignment> alignments, const RecordTable& query)
{
    constexpr double mostLostShare = 0.05; // The parts of one genome share only their repeats.
    const auto basesKept = [&](const auto& groupOf) {
        const std::vector<bool> isMember = findCover(alignments, &Alignment::reference, groupOf);
        double bases = 0;
        for (std::size_t index = 0; index < isMember.size(); ++index)
            bases += isMember[index] && alignments[index].isOneToOne ? alignments[index].query.length() : 0;
        return bases;
    };
    const auto genomeOf = [&](const Alignment& alignment) { return query.genomeOf(alignment.query.record); };
    return !query.genomeStarts.empty() && basesKept(oneGroup) < (1 - mostLostShare) * basesKept(genomeOf);
}

} // namespace warpbench::genome
