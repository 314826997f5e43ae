#include "core/genome/call/breakpoints.h"

#include "core/genome/call/event.h"

#include <numeric>

namespace warpbench::genome {
namespace {

using Kind = Breakpoint::Kind;

std::vector<std::size_t> indicesBy(std::size_t count, const auto& key)
{
    std::vector<std::size_t> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    std::ranges::sort(indices, {}, key);
    return indices;
}

Breakpoint::Side sideOf(const Segment& segment, bool isReverse, bool isAtItsEnd)
{
    return {segment.reference.record,
            isAtItsEnd != isReverse ? segment.reference.end : segment.reference.begin + 1,
            isAtItsEnd ? segment.query.end : segment.query.begin + 1};
}

/// For neighbours along a query record. `rankStep` is how much further along the reference `next` ranks.
std::optional<Breakpoint> breakpointBetween(const AlignmentSet& set, const Segment& last, const Segment& next,
                                            std::int64_t rankStep)
{
    const bool wasReverse = set.alignments[last.alignment].isReverse;
    const bool isReverse = set.alignments[next.alignment].isReverse;
    const Segment& shorter = last.reference.length() < next.reference.length() ? last : next;
    const auto found = [&](Kind kind, std::int64_t length = 0) {
        return Breakpoint{kind,
                          last.query.record,
                          sideOf(last, wasReverse, true),
                          sideOf(next, isReverse, false),
                          static_cast<uint32_t>(length),
                          shorter.alignment};
    };
    if (next.reference.record != last.reference.record)
        return found(Kind::Translocation);
    if (isReverse != wasReverse)
        return found(Kind::Inversion);

    const RecordRange skipped{last.reference.record, (isReverse ? next : last).reference.end,
                              (isReverse ? last : next).reference.begin};
    const std::int64_t gap = std::int64_t{skipped.end} - skipped.begin;
    const std::int64_t gapAround = gap + set.reference.length(skipped.record);
    // One ends where the record does, and the other begins at its start: the query has a circle's other
    // origin.
    const bool isAround = gapAround < std::min(std::int64_t{shortestEvent}, -gap);
    if (!isAround && rankStep != (isReverse ? -1 : 1))
        return found(Kind::Relocation);
    const std::int64_t lost = isAround ? gapAround : gap;
    const std::int64_t added = std::int64_t{next.query.begin} - last.query.end;
    if (std::max(lost, added) < shortestEvent || (!isAround && set.referenceGaps.areNear(skipped)) ||
        set.queryGaps.areNear({last.query.record, last.query.end, next.query.begin}))
        return std::nullopt;
    if (Event::kindFor(lost, added) == Event::Kind::Replacement)
        return found(Kind::Replacement, std::max(lost, added));
    return found(added > lost ? Kind::LongInsertion : Kind::LongDeletion, std::abs(added - lost));
}

} // namespace

const char* Breakpoint::kindName() const
{
    constexpr std::array names{"Inversion",      "Relocation",    "Translocation",
                               "Long insertion", "Long deletion", "Replacement"};
    return names.at(static_cast<std::size_t>(kind));
}

std::vector<Breakpoint> findBreakpoints(const AlignmentSet& set, std::span<const Segment> oneToOne)
{
    const std::vector<std::size_t> alongReference = indicesBy(oneToOne.size(), [&](std::size_t index) {
        const Segment& segment = oneToOne[index];
        return std::tuple(segment.query.record, segment.reference.record, segment.reference.begin);
    });
    const std::vector<std::size_t> ranks = indicesBy(oneToOne.size(), [&](std::size_t rank) {
        const RecordRange& query = oneToOne[alongReference[rank]].query;
        return std::pair(query.record, query.begin);
    });

    std::vector<Breakpoint> breakpoints;
    std::optional<std::size_t> open; // The rearrangement that the current block begins with.
    uint32_t blockBegin = 0;
    for (std::size_t step = 0; step < ranks.size(); ++step) {
        const Segment& last = oneToOne[alongReference[ranks[step]]];
        const Segment* next = step + 1 < ranks.size() ? &oneToOne[alongReference[ranks[step + 1]]] : nullptr;
        blockBegin = step == 0 ? last.query.begin : blockBegin;
        const bool goesOn = next != nullptr && next->query.record == last.query.record;
        const std::optional<Breakpoint> found =
            goesOn ? breakpointBetween(set, last, *next,
                                       static_cast<std::int64_t>(ranks[step + 1] - ranks[step]))
                   : std::nullopt;
        if (found)
            breakpoints.push_back(*found);
        if (goesOn && (!found || found->kind >= Kind::LongInsertion))
            continue;
        const uint32_t length = last.query.end - std::exchange(blockBegin, next ? next->query.begin : 0);
        if (open)
            breakpoints[*open].length = std::min(breakpoints[*open].length, length);
        open = found ? std::optional(breakpoints.size() - 1) : std::nullopt;
        if (found)
            breakpoints.back().length = length;
    }
    std::ranges::stable_sort(breakpoints, {}, [](const Breakpoint& breakpoint) {
        return std::pair(breakpoint.kind, ~breakpoint.length);
    });
    return breakpoints;
}

} // namespace warpbench::genome
