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

Segment narrowed(Segment segment, const Alignment& alignment, const AlignmentCursor& from,
                 const AlignmentCursor& to)
{
    segment.firstColumn = from.column;
    segment.endColumn = to.column;
    segment.reference = referenceSide.between(alignment, from, to);
    segment.query = querySide.between(alignment, from, to);
    return segment;
}

/// The part of a segment whose bases lie from `begin` to `end` on one side. It may have no columns.
Segment within(const Segment& segment, const Alignment& alignment, const Side& side, uint32_t begin,
               uint32_t end)
{
    std::optional<AlignmentCursor> first;
    AlignmentCursor last;
    segment.forEachEdit(alignment, [&](Edit edit, const AlignmentCursor& start) {
        const RecordRange bases = side.between(alignment, start, start.after(edit.kind(), edit.length()));
        const uint32_t from = std::max(bases.begin, begin);
        const uint32_t to = std::min(bases.end, end);
        if (edit.referenceLength() != edit.queryLength() || from >= to)
            return;
        const uint32_t skipped = side.runsBackwards(alignment) ? bases.end - to : from - bases.begin;
        first = first.value_or(start.after(edit.kind(), skipped));
        last = start.after(edit.kind(), skipped + to - from);
    });
    return narrowed(segment, alignment, first.value_or(last), last);
}

bool isEmpty(const Segment& segment)
{
    return segment.firstColumn == segment.endColumn;
}

class Trimmer {
public:
    Trimmer(const AlignmentSet& set, const Side& side) : m_set(set), m_side(side) {}

    std::vector<Segment> trim(std::vector<Segment>& segments)
    {
        std::ranges::stable_sort(segments, {},
                                 [&](const Segment& one) { return startOf(one.*m_side.range); });
        Segment* last = nullptr;
        for (Segment& next : segments) {
            if (last != nullptr && (last->*m_side.range).record == (next.*m_side.range).record)
                separate(*last, next);
            if (!isEmpty(next))
                last = &next;
        }
        std::erase_if(segments, isEmpty);
        std::erase_if(m_cutOff, isEmpty);
        return std::move(m_cutOff);
    }

private:
    void separate(Segment& last, Segment& next)
    {
        const RecordRange before = last.*m_side.range;
        const RecordRange after = next.*m_side.range;
        if (after.begin >= before.end)
            return;
        const RecordRange overlap{before.record, std::max(before.begin, after.begin), before.end};
        const uint32_t cut = after.end <= before.end ? before.end : bestCut(last, next, overlap);
        const auto part = [&](const Segment& segment, uint32_t begin, uint32_t end) {
            return within(segment, m_set.alignments[segment.alignment], m_side, begin, end);
        };
        if (cut < before.end) {
            m_cutOff.push_back(part(last, cut, before.end));
            last = part(last, before.begin, cut);
        }
        m_cutOff.push_back(part(next, after.begin, cut));
        next = part(next, cut, after.end);
    }

    /// The longer one keeps what both match equally, so that an inversion has the same ends on both sides.
    uint32_t bestCut(const Segment& last, const Segment& next, const RecordRange& overlap) const
    {
        std::map<uint32_t, std::int64_t> gains; // Of a cut from this position on.
        for (const auto& [segment, sign] : {std::pair(&last, 1), std::pair(&next, -1)}) {
            const Alignment& alignment = m_set.alignments[segment->alignment];
            segment->forEachEdit(alignment, [&, sign = sign](Edit edit, const AlignmentCursor& start) {
                const RecordRange bases =
                    m_side.between(alignment, start, start.after(edit.kind(), edit.length()));
                if (edit.kind() != EditKind::Match && bases.end > overlap.begin && bases.begin < overlap.end)
                    gains[std::min(std::max(bases.end, bases.begin + 1), overlap.end)] +=
                        sign * edit.score(Scores());
            });
        }
        const bool isTurn =
            m_set.alignments[last.alignment].isReverse != m_set.alignments[next.alignment].isReverse;
        const bool cutsLate = isTurn && last.reference.length() > next.reference.length();
        uint32_t cut = overlap.begin;
        std::int64_t gain = 0;
        std::int64_t best = 0;
        for (const auto& [position, change] : gains) {
            cut = cutsLate && gain == best ? position - 1 : cut;
            gain += change;
            cut = gain > best ? position : cut;
            best = std::max(best, gain);
        }
        return cutsLate && gain == best ? overlap.end : cut;
    }

    const AlignmentSet& m_set;
    Side m_side;
    std::vector<Segment> m_cutOff;
};

bool isIndel(Edit edit)
{
    return edit.referenceLength() != edit.queryLength();
}

bool isLongIndel(Edit edit)
{
    return isIndel(edit) && edit.length() >= shortestEvent;
}

/// Edits by their indexes.
struct EditRange {
    uint32_t begin;
    uint32_t end;
};

/// The runs in which the likeness never falls far. No end of one lowers its score.
std::vector<EditRange> alikeRuns(const Alignment& alignment)
{
    constexpr std::int64_t worstDrop = 16;
    constexpr std::int64_t byChance = 20;
    const std::int64_t mismatch = alignment.counts.gapCompressedIdentity() < 0.88 ? 1 : 2;
    std::vector<EditRange> runs;
    EditRange run{0, 0};
    std::int64_t score = 0;
    std::int64_t best = 0;
    for (uint32_t end = 0; const Edit edit : alignment.edits) {
        ++end;
        if (isIndel(edit))
            score -= mismatch + std::min(edit.length(), 6U);
        else
            score += edit.length() * (edit.kind() == EditKind::Match ? 1 : -mismatch);
        run.end = score > best ? end : run.end;
        best = std::max(best, score);
        if (score > 0 && best - score <= worstDrop && !isLongIndel(edit) && end < alignment.edits.size())
            continue;
        if (best >= byChance)
            runs.push_back(run);
        run = {end, end};
        score = best = 0;
    }
    return runs;
}

/// What to leave out of the edits between two such runs, if anything.
std::optional<EditRange> unsoundPart(std::span<const Edit> edits, EditRange range, const CutRules& rules)
{
    const std::span stretch = edits.subspan(range.begin, range.end - range.begin);
    const EditCounts counts = EditCounts::of(stretch);
    if (const auto indel = std::ranges::find_if(stretch, isLongIndel);
        indel != stretch.end() && counts.insertions + counts.deletions == 1 && counts.mismatched <= 2) {
        const uint32_t index = range.begin + static_cast<uint32_t>(indel - stretch.begin());
        return rules.cutsLongIndels ? std::optional(EditRange{index, index + 1}) : std::nullopt;
    }
    const bool isLong = std::max(counts.referenceLength(), counts.queryLength()) >= rules.shortestStretch;
    const bool isOneIndel = counts.insertions + counts.deletions == 1 && counts.mismatched <= 2;
    return isLong && !isOneIndel ? std::optional(range) : std::nullopt;
}

} // namespace

Regions regionsOf(std::span<const Segment> segments, RecordRange Segment::* side)
{
    std::vector<RecordRange> ranges;
    ranges.reserve(segments.size());
    std::ranges::transform(segments, std::back_inserter(ranges), side);
    return Regions(std::move(ranges));
}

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

std::vector<Segment> soundSegments(const Alignment& alignment, uint32_t index, const CutRules& rules)
{
    const auto editCount = static_cast<uint32_t>(alignment.edits.size());
    std::vector<Segment> segments;
    AlignmentCursor cursor;
    uint32_t passed = 0;
    const auto walkTo = [&](uint32_t edit) {
        for (; passed < edit; ++passed)
            cursor = cursor.after(alignment.edits[passed].kind(), alignment.edits[passed].length());
    };
    const auto keepUpTo = [&](uint32_t end) {
        const Segment start{index, 0, 0, {}, {}, passed, cursor};
        walkTo(end);
        segments.push_back(narrowed(start, alignment, start.editStart, cursor));
    };
    std::vector<EditRange> runs = alikeRuns(alignment);
    runs.push_back({editCount, editCount});
    for (uint32_t lastEnd = 0; const EditRange run : runs) {
        if (const auto cut =
                unsoundPart(alignment.edits, {std::exchange(lastEnd, run.end), run.begin}, rules)) {
            keepUpTo(cut->begin);
            walkTo(cut->end);
        }
    }
    keepUpTo(editCount);
    std::erase_if(segments, isEmpty);
    return segments;
}

std::vector<Segment> trimOverlaps(std::vector<Segment>& segments, const AlignmentSet& set,
                                  RecordRange Segment::* side)
{
    return Trimmer(set, side == &Segment::query ? querySide : referenceSide).trim(segments);
}

std::vector<Segment> oneToOneSegments(const AlignmentSet& set)
{
    const std::vector<uint32_t> groups = groupRecords(set.alignments, set.query);
    std::map<uint32_t, std::vector<Segment>> byGroup;
    for (uint32_t index = 0; const Alignment& alignment : set.alignments) {
        if (alignment.isOneToOne)
            std::ranges::copy(soundSegments(alignment, index, {.cutsLongIndels = false}),
                              std::back_inserter(byGroup[groups[alignment.query.record]]));
        ++index;
    }
    std::vector<Segment> all;
    for (auto& [group, segments] : byGroup) {
        trimOverlaps(segments, set, &Segment::query);
        trimOverlaps(segments, set, &Segment::reference);
        std::ranges::copy(segments, std::back_inserter(all));
    }
    std::ranges::stable_sort(all, {}, &Segment::alignment);
    return all;
}

} // namespace warpbench::genome
