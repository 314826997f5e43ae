#include "core/genome/call/segments.h"

#include "core/genome/call/one_to_one.h"

#include <map>

namespace warpbench::genome {
namespace {

/// The reference or the query.
struct Side {
    RecordRange Alignment::* whole;
    RecordRange Segment::* range;
    uint32_t AlignmentCursor::* offset;

    /// The bases between two places of an alignment.
    RecordRange between(const Alignment& alignment, const AlignmentCursor& from,
                        const AlignmentCursor& to) const
    {
        const RecordRange& all = alignment.*whole;
        if (runsBackwards(alignment))
            return {all.record, all.end - to.*offset, all.end - from.*offset};
        return {all.record, all.begin + from.*offset, all.begin + to.*offset};
    }

    bool runsBackwards(const Alignment& alignment) const
    {
        return alignment.isReverse && whole == &Alignment::query;
    }
};

constexpr Side referenceSide{&Alignment::reference, &Segment::reference, &AlignmentCursor::reference};
constexpr Side querySide{&Alignment::query, &Segment::query, &AlignmentCursor::query};

/// The part of a segment whose bases lie from `begin` to `end` on one side. It may have no columns.
Segment within(const Segment& segment, const Alignment& alignment, const Side& side, uint32_t begin,
               uint32_t end)
{
    std::optional<AlignmentCursor> first;
    AlignmentCursor last;
    AlignmentCursor cursor;
    for (const Edit edit : alignment.edits) {
        const AlignmentCursor start = std::exchange(cursor, cursor.after(edit.kind(), edit.length()));
        const RecordRange bases = side.between(alignment, start, cursor);
        const uint32_t from = std::max(bases.begin, begin);
        const uint32_t to = std::min(bases.end, end);
        if (edit.referenceLength() != edit.queryLength() || from >= to)
            continue;
        const uint32_t skipped = side.runsBackwards(alignment) ? bases.end - to : from - bases.begin;
        first = first.value_or(start.after(edit.kind(), skipped));
        last = start.after(edit.kind(), skipped + to - from);
    }
    const AlignmentCursor from = first.value_or(last);
    return {segment.alignment, from.column, last.column, referenceSide.between(alignment, from, last),
            querySide.between(alignment, from, last)};
}

class Trimmer {
public:
    Trimmer(const AlignmentSet& set, const Side& side) : m_set(set), m_side(side) {}

    /// Segments of different groups may overlap.
    void trim(std::vector<Segment>& segments, const auto& groupOf) const
    {
        const auto placeOf = [&](const Segment& segment) {
            return std::pair(groupOf(segment), (segment.*m_side.range).record);
        };
        std::ranges::stable_sort(segments, {}, [&](const Segment& segment) {
            return std::pair(placeOf(segment), (segment.*m_side.range).begin);
        });
        Segment* last = nullptr;
        for (Segment& next : segments) {
            if (last != nullptr && placeOf(*last) == placeOf(next))
                separate(*last, next);
            if (next.firstColumn < next.endColumn)
                last = &next;
        }
        std::erase_if(segments,
                      [](const Segment& segment) { return segment.firstColumn == segment.endColumn; });
    }

private:
    void separate(Segment& last, Segment& next) const
    {
        const RecordRange before = last.*m_side.range;
        const RecordRange after = next.*m_side.range;
        if (after.begin >= before.end)
            return;
        const RecordRange overlap{before.record, std::max(before.begin, after.begin), before.end};
        const uint32_t cut = after.end <= before.end ? before.end : bestCut(last, next, overlap);
        if (cut < before.end)
            last = within(last, m_set.alignments[last.alignment], m_side, before.begin, cut);
        next = within(next, m_set.alignments[next.alignment], m_side, cut, after.end);
    }

    uint32_t bestCut(const Segment& last, const Segment& next, const RecordRange& overlap) const
    {
        std::map<uint32_t, std::int64_t> gains; // Of a cut from this position on.
        for (const auto& [segment, sign] : {std::pair(&last, 1), std::pair(&next, -1)}) {
            const Alignment& alignment = m_set.alignments[segment->alignment];
            AlignmentCursor cursor;
            for (const Edit edit : alignment.edits) {
                const AlignmentCursor start = std::exchange(cursor, cursor.after(edit.kind(), edit.length()));
                const RecordRange bases = m_side.between(alignment, start, cursor);
                if (edit.kind() != EditKind::Match && bases.end > overlap.begin && bases.begin < overlap.end)
                    gains[std::min(std::max(bases.end, bases.begin + 1), overlap.end)] +=
                        sign * edit.score(Scores());
            }
        }
        uint32_t cut = overlap.begin;
        for (std::int64_t gain = 0, best = 0; const auto& [position, change] : gains) {
            gain += change;
            if (gain > best) {
                best = gain;
                cut = position;
            }
        }
        return cut;
    }

    const AlignmentSet& m_set;
    Side m_side;
};

} // namespace

std::vector<Segment> wholeSegments(const AlignmentSet& set)
{
    std::vector<Segment> segments;
    segments.reserve(set.alignments.size());
    for (const Alignment& alignment : set.alignments)
        segments.push_back({static_cast<uint32_t>(segments.size()), 0,
                            static_cast<uint32_t>(alignment.counts.columns()), alignment.reference,
                            alignment.query});
    return segments;
}

std::vector<Segment> oneToOneSegments(const AlignmentSet& set)
{
    std::vector<Segment> segments = wholeSegments(set);
    std::erase_if(segments,
                  [&](const Segment& segment) { return !set.alignments[segment.alignment].isOneToOne; });
    Trimmer(set, querySide).trim(segments, [](const Segment&) { return 0U; });
    const bool isByGenome = areOfSeveralGenomes(set.alignments, set.query);
    Trimmer(set, referenceSide).trim(segments, [&](const Segment& segment) {
        return isByGenome ? set.query.genomeOf(segment.query.record) : 0U;
    });
    std::ranges::sort(segments, {}, &Segment::alignment);
    return segments;
}

} // namespace warpbench::genome
