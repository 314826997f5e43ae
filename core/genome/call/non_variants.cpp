#include "core/genome/call/non_variants.h"

#include <set>

namespace warpbench::genome {
namespace {

using Kind = Event::Kind;

constexpr uint32_t shortestUnshared = 500;

/// The place on the reference of one end of a segment.
Event pointAt(Kind kind, const Segment& segment, bool isAtQueryEnd, const AlignmentSet& set)
{
    const bool isReverse = set.alignments[segment.alignment].isReverse;
    const uint32_t position = isAtQueryEnd != isReverse ? segment.reference.end : segment.reference.begin;
    const uint32_t inQuery = isAtQueryEnd ? segment.query.end : segment.query.begin;
    return {kind,
            {segment.reference.record, position, position},
            {segment.query.record, inQuery, inQuery},
            isReverse};
}

/// Each run of Ns is one, however the alignments have crossed it.
void addScaffoldGaps(std::vector<Event>& events, std::span<const Segment> placed, const AlignmentSet& set)
{
    constexpr uint32_t shortest = 10; // Fewer are unknown bases.
    for (const Regions gaps(set.queryGaps.runs); const RecordRange& run : gaps.ranges()) {
        const auto next = std::ranges::lower_bound(placed, startOf(run), {},
                                                   [](const Segment& one) { return startOf(one.query); });
        if (run.length() < shortest || next == placed.begin() || std::prev(next)->query.record != run.record)
            continue;
        const Segment& last = *std::prev(next);
        Event& gap = events.emplace_back(pointAt(Kind::ScaffoldGap, last, true, set));
        const Alignment& alignment = set.alignments[last.alignment];
        last.forEachEdit(
            alignment, [&](Edit edit, const AlignmentCursor& start) { // If it runs through the gap.
                const uint32_t offset =
                    alignment.isReverse ? alignment.query.end - run.end : run.begin - alignment.query.begin;
                if (offset - start.query < edit.queryLength())
                    gap.reference.begin = gap.reference.end = alignment.reference.begin + start.reference;
            });
        gap.query = run;
    }
}

void addContigEnds(std::vector<Event>& events, std::span<const Segment> placed, const AlignmentSet& set)
{
    std::set<uint32_t> circles;
    for (const Event& event : events) {
        if (event.kind == Kind::Origin)
            circles.insert(event.query.record);
    }
    for (auto first = placed.begin(), end = first; first != placed.end(); first = end) {
        end = std::find_if(first, placed.end(),
                           [&](const Segment& one) { return one.query.record != first->query.record; });
        const Event start = pointAt(Kind::ContigEnd, *first, false, set);
        const Event finish = pointAt(Kind::ContigEnd, *std::prev(end), true, set);
        if (circles.contains(start.query.record) && start.reference.record == finish.reference.record &&
            std::abs(std::int64_t{start.reference.end} - finish.reference.end) < shortestEvent)
            continue;
        for (const Event& event : {start, finish}) {
            if (event.reference.end > 0 && event.reference.end < set.reference.length(event.reference.record))
                events.push_back(event);
        }
    }
}

/// Where the query goes on from one of the reference's contigs to another.
void addJoins(std::vector<Event>& events, const Placement& placement, const AlignmentSet& set)
{
    for (const Segment* last = nullptr; const Segment& next : placement.placed) {
        if (last && last->query.record == next.query.record && placement.joinsContigs(*last, next, set))
            events.insert(events.end(), {pointAt(Kind::ContigEnd, *last, true, set),
                                         pointAt(Kind::ContigEnd, next, false, set)});
        last = &next;
    }
}

/// The bases of one genome that events have added, deleted or replaced.
Regions changedIn(std::span<const Event> events, RecordRange Event::* side)
{
    std::vector<RecordRange> ranges;
    for (const Event& event : events) {
        if (event.hasBases() && (event.*side).length() > 0)
            ranges.push_back(event.*side);
    }
    return Regions(std::move(ranges));
}

} // namespace

void addNonVariants(std::vector<Event>& events, const Placement& placement, std::span<const uint32_t> records,
                    const AlignmentSet& set)
{
    // Neither a repeat's other copies nor what a gap hides is known to be missing.
    std::vector<RecordRange> inReference = set.referenceGaps.runs;
    std::vector<RecordRange> inQuery = set.queryGaps.runs;
    for (const std::vector<Segment>* segments : {&placement.placed, &placement.copies}) {
        std::ranges::transform(*segments, std::back_inserter(inReference), &Segment::reference);
        std::ranges::transform(*segments, std::back_inserter(inQuery), &Segment::query);
    }
    for (const Alignment& alignment : set.alignments) {
        if (alignment.role == Alignment::Role::Secondary &&
            std::ranges::binary_search(records, alignment.query.record))
            inReference.push_back(alignment.reference);
    }
    for (const Event& event : events) {
        if (!event.isVariant()) {
            inReference.push_back(event.reference);
            inQuery.push_back(event.query);
        }
    }
    std::erase_if(events, [](const Event& event) { return event.kind == Kind::ScaffoldGap; });
    addScaffoldGaps(events, placement.placed, set);
    addContigEnds(events, placement.placed, set);
    addJoins(events, placement, set);

    const Regions lost = changedIn(events, &Event::reference);
    const Regions gained = changedIn(events, &Event::query);
    for (const Regions missing = Regions::wholeOf(set.reference).without(Regions(std::move(inReference)));
         const RecordRange& range : missing.ranges()) {
        if (range.length() >= shortestUnshared && lost.basesIn(range) == 0)
            events.push_back({Kind::OnlyInReference, range, {}});
    }
    for (const Regions added = Regions::wholeOf(set.query).without(Regions(std::move(inQuery)));
         const RecordRange& range : added.ranges()) {
        if (range.length() >= shortestUnshared && gained.basesIn(range) == 0 &&
            std::ranges::binary_search(records, range.record))
            events.push_back({Kind::OnlyInQuery, {}, range});
    }
}

} // namespace warpbench::genome
