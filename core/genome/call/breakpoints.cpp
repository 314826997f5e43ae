#include "core/genome/call/breakpoints.h"

#include <numeric>

namespace warpbench::genome {
namespace {

using Kind = Breakpoint::Kind;

/// The bases of the reference between two alignments that follow on along the query.
std::int64_t referenceGap(const Placement& last, const Placement& next)
{
    return next.isReverse ? std::int64_t{last.reference.begin} - next.reference.end
                          : std::int64_t{next.reference.begin} - last.reference.end;
}

/// One ends where the record does, and the other begins at its start: the query has a circle's other origin.
bool crossesOrigin(const Placement& last, const Placement& next)
{
    const std::int64_t gap = referenceGap(last, next);
    return gap + last.referenceRecordLength < std::min(Breakpoint::longIndelLength, -gap);
}

std::vector<std::size_t> indicesBy(std::size_t count, const auto& key)
{
    std::vector<std::size_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    std::ranges::sort(indices, {}, key);
    return indices;
}

} // namespace

std::vector<Breakpoint> findBreakpoints(std::span<const Placement> oneToOne)
{
    const std::vector<std::size_t> alongReference = indicesBy(oneToOne.size(), [&](std::size_t index) {
        const Placement& placement = oneToOne[index];
        return std::tuple(placement.query.record, placement.reference.record, placement.reference.begin);
    });
    const std::vector<std::size_t> ranks = indicesBy(oneToOne.size(), [&](std::size_t rank) {
        const RecordRange& query = oneToOne[alongReference[rank]].query;
        return std::pair(query.record, query.begin);
    });

    std::vector<Breakpoint> breakpoints;
    for (std::size_t step = 1; step < ranks.size(); ++step) {
        const Placement& last = oneToOne[alongReference[ranks[step - 1]]];
        const Placement& next = oneToOne[alongReference[ranks[step]]];
        const auto add = [&](Kind kind, std::int64_t length = 0) {
            breakpoints.push_back({kind, alongReference[ranks[step - 1]], alongReference[ranks[step]],
                                   static_cast<uint32_t>(length)});
        };
        if (next.query.record != last.query.record)
            continue;
        const bool isAround = crossesOrigin(last, next);
        const std::int64_t surplus = std::int64_t{next.query.begin} - last.query.end -
                                     referenceGap(last, next) - (isAround ? last.referenceRecordLength : 0);
        if (next.reference.record != last.reference.record)
            add(Kind::Translocation);
        else if (next.isReverse != last.isReverse)
            add(Kind::Inversion);
        else if (!isAround && ranks[step] != (next.isReverse ? ranks[step - 1] - 1 : ranks[step - 1] + 1))
            add(Kind::Relocation);
        else if (std::abs(surplus) >= Breakpoint::longIndelLength)
            add(surplus > 0 ? Kind::LongInsertion : Kind::LongDeletion, std::abs(surplus));
    }
    return breakpoints;
}

Breakpoints Breakpoints::among(std::span<const Placement> oneToOne)
{
    const std::vector<Breakpoint> all = findBreakpoints(oneToOne);
    const auto count = [&](Kind kind) {
        return static_cast<uint64_t>(std::ranges::count(all, kind, &Breakpoint::kind));
    };
    return {count(Kind::Inversion), count(Kind::Relocation), count(Kind::Translocation),
            count(Kind::LongInsertion), count(Kind::LongDeletion)};
}

} // namespace warpbench::genome
