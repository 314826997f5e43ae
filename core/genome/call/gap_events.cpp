#include "core/genome/call/gap_events.h"

namespace warpbench::genome {

using Kind = Event::Kind;

GapReader::GapReader(const AlignmentSet& set, const Placement& placement)
    : m_set(set), m_placement(placement), m_placed(regionsOf(placement.placed, &Segment::reference))
{
}

void GapReader::noteMoved(const RecordRange& query)
{
    m_moved[query.record].claim({query.begin, query.end}, 0);
}

void GapReader::read(const RecordRange& reference, const RecordRange& query, const Segment& flank,
                     bool isReverse, std::vector<Event>& events) const
{
    if (m_set.referenceGaps.areNear(reference) || m_set.queryGaps.areNear(query)) {
        events.push_back({Kind::ScaffoldGap, reference, query});
        return;
    }
    // What has moved in or out is an event of its own, and its ends are not exact to the base.
    RecordRange added = query;
    if (const auto moved = m_moved.find(query.record); moved != m_moved.end()) {
        added.end = added.begin;
        for (const QuerySpan span : moved->second.freeIn({query.begin, query.end}))
            added = span.length() > added.length() ? RecordRange{query.record, span.begin, span.end} : added;
    }
    std::vector<RecordRange> lost = m_placed.freeIn(reference);
    const bool isPlain = added == query && m_placed.basesIn(reference) == 0;
    if (lost.empty())
        lost.push_back({reference.record, reference.begin, reference.begin});
    for (const RecordRange& part : lost) {
        if (std::max(part.length(), added.length()) >= (isPlain ? 1 : shortestEvent))
            findSource(events.emplace_back(
                           Event{Event::kindFor(part.length(), added.length()), part, added, isReverse}),
                       m_set.alignments[flank.alignment]);
        added.end = added.begin;
    }
}

void GapReader::findSource(Event& event, const Alignment& flank) const
{
    const RecordRange& query = event.query;
    uint64_t turned = 0;
    uint64_t copied = 0;
    std::optional<RecordRange> source;
    for (auto copy = std::ranges::lower_bound(m_placement.copies, startOf(query), {},
                                              [](const Segment& one) { return startOf(one.query); });
         copy != m_placement.copies.end() && startOf(copy->query) < std::pair(query.record, query.end);
         ++copy) {
        // An old relative, such as any Alu, is not where an insertion came from.
        if (m_set.alignments[copy->alignment].counts.gapCompressedIdentity() <
            0.98 * flank.counts.gapCompressedIdentity())
            continue;
        copied += copy->query.length();
        turned += m_set.alignments[copy->alignment].isReverse != event.isReverse ? copy->query.length() : 0;
        const RecordRange& own = copy->reference;
        if (source && source->record == own.record &&
            std::max(source->end, own.end) - std::min(source->begin, own.begin) <=
                query.length() + query.length() / 4)
            source =
                RecordRange{own.record, std::min(source->begin, own.begin), std::max(source->end, own.end)};
        else if (!source || own.length() > source->length())
            source = own;
    }
    if (!source || 5 * copied < 4 * uint64_t{query.length()} || query.length() < shortestEvent)
        return;
    // In a long repeat, the bases may well be those of the reference, which were only put on another copy.
    const bool isAdded = event.reference.length() < std::max(shortestEvent, query.length() / 10);
    event.kind = isAdded ? Kind::Duplication : Kind::UnresolvedRepeat;
    event.other = source;
    event.isInverted = 2 * turned > copied;
}

} // namespace warpbench::genome
