#include "core/genome/call/repairs.h"

#include "core/base/parallel.h"
#include "core/genome/call/one_to_one.h"
#include "core/genome/extend/edit_path.h"

namespace warpbench::genome {
namespace {

/// An alignment on the strand of the query that it matches.
struct OnStrand {
    SequencePair pair;
    PathPoint begin;
    PathPoint end;

    OnStrand(const Alignment& alignment, const Reference& reference, const QueryBatch& batch)
    {
        const uint64_t start = reference.records.starts[alignment.reference.record];
        const Volume& volume = reference.volumeAt(start);
        const bool hasBoth = batch.strandCount() > batch.records().count();
        const QueryStrand strand = batch.strand(
            hasBoth ? 2 * alignment.query.record + (alignment.isReverse ? 1 : 0) : alignment.query.record);
        begin = {alignment.reference.begin,
                 alignment.isReverse ? strand.length - alignment.query.end : alignment.query.begin};
        end = {alignment.reference.end, begin.query + alignment.query.length()};
        pair = {{volume.text.words().data(), volume.offsetOf(start)},
                {batch.text().words().data(), strand.start},
                begin,
                end};
    }
};

/// From one point to the next, with their difference as one gap at the best place. Nothing if that is no
/// good match.
std::optional<EditPath> pathBetween(PathPoint from, PathPoint to, const SequencePair& pair)
{
    if (to.reference < from.reference || to.query < from.query)
        return std::nullopt;
    const uint32_t length = std::min(to.reference - from.reference, to.query - from.query);
    std::vector<std::pair<uint32_t, int>> changes; // In the mismatches, as the gap moves past an offset.
    std::int64_t mismatches = 0;
    pair.forEachMismatchIn({from.reference, from.query, length}, {},
                           [&](uint32_t offset, int32_t) { changes.emplace_back(offset, 1); });
    pair.forEachMismatchIn({to.reference - length, to.query - length, length}, {},
                           [&](uint32_t offset, int32_t) {
                               changes.emplace_back(offset, -1);
                               ++mismatches;
                           });
    std::ranges::sort(changes, {},
                      [](const auto& change) { return std::pair(change.first, -change.second); });
    uint32_t before = 0;
    std::int64_t fewest = mismatches;
    for (const auto& [offset, change] : changes) {
        mismatches += change;
        before = mismatches < fewest ? offset + 1 : before;
        fewest = std::min(fewest, mismatches);
    }
    if (8 * fewest > length)
        return std::nullopt;
    EditPath path{from, from};
    path.appendUngapped(pair, before);
    path.append(std::array{Edit::of(EditKind::Insertion, to.query - from.query - length),
                           Edit::of(EditKind::Deletion, to.reference - from.reference - length)});
    path.appendUngapped(pair, length - before);
    return path;
}

/// Whether these, which lie between two flanks along the query, are scattered between them on the reference.
bool areScattered(std::span<Alignment* const> pieces, const Alignment& left, const Alignment& right)
{
    const auto isInside = [&](const Alignment* piece) {
        return piece->isReverse == left.isReverse && piece->reference.record == left.reference.record &&
               piece->reference.begin >= left.reference.begin && piece->reference.end <= right.reference.end;
    };
    std::size_t stepsBack = 0;
    for (std::size_t next = 1; next < pieces.size(); ++next)
        stepsBack +=
            (pieces[next]->reference.begin < pieces[next - 1]->reference.begin) != left.isReverse ? 1 : 0;
    constexpr std::size_t fewest = 3; // Two may be blocks that have changed places.
    return pieces.size() >= fewest && 5 * stepsBack >= pieces.size() && isInside(&right) &&
           std::ranges::all_of(pieces, isInside);
}

/// Makes `last` the whole, and leaves `next` without edits.
bool bridge(Alignment& last, Alignment& next, std::span<Alignment* const> pieces, const Reference& reference,
            const QueryBatch& batch)
{
    const Alignment& left = last.isReverse ? next : last;
    const Alignment& right = last.isReverse ? last : next;
    if (last.query.record != next.query.record || last.isReverse != next.isReverse ||
        !areScattered(pieces, left, right))
        return false;
    const OnStrand first(left, reference, batch);
    const std::optional<EditPath> middle =
        pathBetween(first.end, OnStrand(right, reference, batch).begin, first.pair);
    if (!middle)
        return false;
    EditPath whole{first.begin, first.begin};
    for (const std::vector<Edit>* edits : {&left.edits, &middle->edits, &right.edits})
        whole.append(*edits);
    last.reference = {left.reference.record, left.reference.begin, right.reference.end};
    last.query.end = next.query.end;
    last.edits = std::move(whole.edits);
    last.counts = EditCounts::of(last.edits);
    next.edits.clear();
    for (Alignment* piece : pieces)
        piece->isOneToOne = false;
    return true;
}

void bridgeBetween(uint32_t shortestFlank, std::vector<Alignment>& alignments, const Reference& reference,
                   const QueryBatch& batch)
{
    const std::vector<Alignment*> cover = queryCoverOf(alignments);
    Alignment* last = nullptr;
    for (auto first = cover.begin(), next = first; next != cover.end(); ++next) {
        if ((*next)->query.length() < shortestFlank)
            continue;
        if (!last || !bridge(*last, **next, {first, next}, reference, batch))
            last = *next;
        first = next + 1;
    }
    std::erase_if(alignments, [](const Alignment& alignment) { return alignment.edits.empty(); });
}

} // namespace

void bridgeTandemRepeats(std::vector<Alignment>& alignments, const Reference& reference,
                         const QueryBatch& batch)
{
    for (const uint32_t shortestFlank : {60'000U, 18'000U, 5000U}) // The pieces can be long too.
        bridgeBetween(shortestFlank, alignments, reference, batch);
}

void moveIndelsLeft(std::span<Alignment> alignments, const Reference& reference, const QueryBatch& batch)
{
    parallelEach(alignments.size(), {}, [&](std::size_t index) {
        Alignment& alignment = alignments[index];
        if (!alignment.isOneToOne)
            return;
        const OnStrand own(alignment, reference, batch);
        EditPath path{own.begin, own.end, std::move(alignment.edits)};
        path.alignIndelsLeft(own.pair);
        alignment.edits = std::move(path.edits);
        alignment.counts = EditCounts::of(alignment.edits);
    });
}

} // namespace warpbench::genome
