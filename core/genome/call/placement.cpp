#include "core/genome/call/placement.h"

#include "core/genome/chain/query_claims.h"

namespace warpbench::genome {
namespace {

void sortAlongQuery(std::vector<Segment>& segments)
{
    std::ranges::sort(segments, {}, [](const Segment& segment) { return startOf(segment.query); });
}

/// Whether two neighbours along the query lie together on the reference too.
bool areTogether(const Segment& last, const Segment& next)
{
    constexpr uint64_t reach = 20'000;
    const uint64_t room = reach + next.query.begin - last.query.end;
    return last.query.record == next.query.record && last.reference.record == next.reference.record &&
           last.reference.end + room >= next.reference.begin &&
           next.reference.end + room >= last.reference.begin;
}

/// A short likeness in the middle of what is otherwise new, as between two prophages, has not moved there.
std::vector<std::size_t> findStrays(std::span<const Segment> placed, const RecordTable& query)
{
    struct Run {
        std::size_t begin;
        std::size_t end;
        uint32_t record;
        uint64_t bases = 0;
    };
    std::vector<Run> runs;
    for (std::size_t index = 0; index < placed.size(); ++index) {
        if (index == 0 || !areTogether(placed[index - 1], placed[index]))
            runs.push_back({index, index, placed[index].query.record});
        ++runs.back().end;
        runs.back().bases += placed[index].query.length();
    }
    std::map<uint32_t, uint64_t> longest;
    for (const Run& run : runs)
        longest[run.record] = std::max(longest[run.record], run.bases);

    constexpr uint64_t shortestMove = 200;
    constexpr uint64_t longestStray = 10'000;
    std::vector<std::size_t> strays;
    for (const Run& run : runs) {
        const bool isFirst = run.begin == 0 || placed[run.begin - 1].query.record != run.record;
        const bool isLast = run.end == placed.size() || placed[run.end].query.record != run.record;
        const uint64_t room = (isLast ? query.length(run.record) : placed[run.end].query.begin) -
                              (isFirst ? 0 : placed[run.begin - 1].query.end);
        if (run.bases < longest[run.record] &&
            (run.bases < shortestMove || (run.bases < longestStray && 2 * run.bases < room))) {
            for (std::size_t index = run.begin; index < run.end; ++index)
                strays.push_back(index);
        }
    }
    return strays;
}

double divergenceOf(const Segment& segment, const AlignmentSet& set)
{
    return 1 - set.alignments[segment.alignment].counts.gapCompressedIdentity();
}

/// The median, by bases.
double usualDivergence(std::span<const Segment> segments, const AlignmentSet& set)
{
    std::map<double, uint64_t> bases;
    uint64_t rest = 0;
    for (const Segment& segment : segments) {
        bases[divergenceOf(segment, set)] += 2 * uint64_t{segment.query.length()};
        rest += segment.query.length();
    }
    for (const auto& [divergence, count] : bases) {
        if (count >= rest)
            return divergence;
        rest -= count;
    }
    return 0;
}

/// Far less alike than the rest of the genome, and with no neighbours to vouch for its place, it is likelier
/// a relative of those bases. A draft's poorest contigs are such too. `segments` are in the order of the
/// query.
bool isParalog(std::span<const Segment> segments, std::size_t index, double usual, const AlignmentSet& set)
{
    const Segment& own = segments[index];
    const bool isShort = set.alignments[own.alignment].query.length() < 5000;
    if (divergenceOf(own, set) <= 40 * usual + (isShort ? 0.005 : 0.05))
        return false;
    std::size_t first = index;
    std::size_t end = index;
    while (first > 0 && segments[first - 1].alignment == own.alignment)
        --first;
    while (end < segments.size() && segments[end].alignment == own.alignment)
        ++end;
    return first == 0 || end == segments.size() || !areTogether(segments[first - 1], segments[first]) ||
           !areTogether(segments[end - 1], segments[end]);
}

/// Most of a draft's contigs follow each other end to end in another genome. Chromosomes and plasmids do not.
bool showsDraft(const Placement& placement, const AlignmentSet& set)
{
    std::size_t changes = 0;
    std::size_t joins = 0;
    for (std::size_t index = 1; index < placement.placed.size(); ++index) {
        const Segment& last = placement.placed[index - 1];
        const Segment& next = placement.placed[index];
        if (last.query.record == next.query.record && last.reference.record != next.reference.record) {
            ++changes;
            joins += placement.joinsContigs(last, next, set) ? 1 : 0;
        }
    }
    return joins >= 2 && 4 * joins >= changes;
}

} // namespace

Placement Placement::of(std::vector<Segment> segments, const AlignmentSet& set)
{
    trimOverlaps(segments, set, &Segment::query);
    Placement placement;
    const double usual = usualDivergence(segments, set);
    std::vector<Segment> sure;
    for (std::size_t index = 0; index < segments.size(); ++index) {
        const bool isSure = set.alignments[segments[index].alignment].quality >= leastSureQuality &&
                            !isParalog(segments, index, usual, set);
        (isSure ? sure : placement.unsure).push_back(segments[index]);
    }
    std::ranges::stable_sort(sure, std::greater(), [&](const Segment& segment) {
        return set.alignments[segment.alignment].counts.identical;
    });
    placement.copies = placement.unsure;
    std::map<uint32_t, QueryClaims> claims;
    for (const Segment& segment : sure) {
        const QuerySpan span{segment.reference.begin, segment.reference.end};
        QueryClaims& taken = claims[segment.reference.record];
        const bool isCopy = 10 * taken.overlapWith(std::array{span}).bases >= 9 * uint64_t{span.length()};
        (isCopy ? placement.copies : placement.placed).push_back(segment);
        if (!isCopy)
            taken.claim(span, 0);
    }
    std::ranges::copy(trimOverlaps(placement.placed, set, &Segment::reference),
                      std::back_inserter(placement.copies));
    sortAlongQuery(placement.placed);
    // Each that goes leaves its neighbours more alone.
    constexpr int mostRounds = 4;
    for (int round = 0; round < mostRounds; ++round)
        placement.unplace(findStrays(placement.placed, set.query));
    if (showsDraft(placement, set))
        placement.inDraft = regionsOf(placement.placed, &Segment::reference);
    return placement;
}

bool Placement::joinsContigs(const Segment& last, const Segment& next, const AlignmentSet& set) const
{
    constexpr uint32_t longestOverlap = 200; // Of two contigs, by a k-mer of their assembler.
    constexpr uint32_t longestRepeat = 7000; // A contig that ends in one may have it placed at another copy.
    const auto endsContig = [&](const Segment& segment, bool isAtQueryEnd) {
        const auto [record, begin, end] = segment.reference;
        const bool isRight = isAtQueryEnd != set.alignments[segment.alignment].isReverse;
        const uint32_t position = isRight ? end : begin;
        const RecordRange beyond{record, isRight ? end : 0, isRight ? set.reference.length(record) : begin};
        return beyond.length() <= longestOverlap ||
               (inDraft && (inDraft->basesIn(beyond) <= longestRepeat ||
                            set.referenceGaps.areNear({record, position, position})));
    };
    return last.reference.record != next.reference.record && endsContig(last, true) &&
           endsContig(next, false);
}

std::vector<Segment> Placement::rivals(const AlignmentSet& set) const
{
    constexpr uint32_t shortest = 1000; // Assemblers let neighbouring contigs overlap by less.
    const Regions taken = regionsOf(placed, &Segment::reference);
    const Regions guessed = regionsOf(unsure, &Segment::query);
    const Regions copied = regionsOf(copies, &Segment::query);
    std::vector<Segment> found;
    std::ranges::copy_if(copies, std::back_inserter(found), [&](const Segment& copy) {
        const auto next = std::ranges::lower_bound(placed, startOf(copy.query), {},
                                                   [](const Segment& one) { return startOf(one.query); });
        const uint32_t record = copy.query.record;
        const uint32_t length = set.query.length(record);
        const RecordRange room{
            record,
            next != placed.begin() && std::prev(next)->query.record == record ? std::prev(next)->query.end
                                                                              : 0,
            next != placed.end() && next->query.record == record ? next->query.begin : length};
        // Placed bases on both sides show that it lies elsewhere, and so does much that is new around it.
        const bool isElsewhere = (room.begin > 0 && room.end < length) ||
                                 4 * uint64_t{copied.basesIn(room)} < 3 * uint64_t{room.length()};
        return !isElsewhere && !guessed.covers(copy.query) && taken.basesIn(copy.reference) >= shortest;
    });
    return found;
}

void Placement::unplace(std::span<const std::size_t> indexes)
{
    for (const std::size_t index : indexes) {
        copies.push_back(placed[index]);
        placed[index].endColumn = 0;
    }
    std::erase_if(placed, [](const Segment& segment) { return segment.endColumn == 0; });
    sortAlongQuery(copies);
}

} // namespace warpbench::genome
