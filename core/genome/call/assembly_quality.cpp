#include "core/genome/call/assembly_quality.h"

#include "core/genome/call/differences.h"

namespace warpbench::genome {
namespace {

constexpr uint32_t shortestContig = 500;

/// The length at which the longest come to half of `total`.
uint64_t halfwayLength(std::vector<uint64_t> lengths, uint64_t total)
{
    std::ranges::sort(lengths, std::greater());
    for (uint64_t sum = 0; const uint64_t length : lengths) {
        if (sum += length; 2 * sum >= total)
            return length;
    }
    return 0;
}

/// For neighbours along a contig.
bool isMisassembly(const Segment& last, const Segment& next, const AlignmentSet& set)
{
    const bool isReverse = set.alignments[last.alignment].isReverse;
    if (last.reference.record != next.reference.record ||
        isReverse != set.alignments[next.alignment].isReverse)
        return true;
    const RecordRange between{last.query.record, last.query.end, next.query.begin};
    const std::int64_t surplus = std::int64_t{(isReverse ? last : next).reference.begin} -
                                 (isReverse ? next : last).reference.end - between.length();
    const std::int64_t aroundOrigin = surplus + set.reference.length(last.reference.record);
    return std::min(std::abs(surplus), std::abs(aroundOrigin)) >
           (set.queryGaps.areNear(between) ? 10'000 : 1000);
}

} // namespace

AssemblyQuality AssemblyQuality::of(const Placement& placement, std::span<const uint32_t> records,
                                    const AlignmentSet& set)
{
    AssemblyQuality quality;
    std::vector<uint64_t> lengths;
    for (const uint32_t record : records) {
        if (set.query.length(record) >= shortestContig)
            quality.bases += lengths.emplace_back(set.query.length(record));
    }
    quality.contigs = lengths.size();
    quality.n50 = halfwayLength(std::exchange(lengths, {}), quality.bases);

    std::vector<Segment> segments;
    std::ranges::merge(
        placement.placed, placement.copies, std::back_inserter(segments), {},
        [](const Segment& one) { return startOf(one.query); },
        [](const Segment& one) { return startOf(one.query); });
    std::erase_if(segments, [&](const Segment& segment) {
        constexpr uint32_t shortestAlignment = 65;
        return set.query.length(segment.query.record) < shortestContig ||
               segment.query.length() < shortestAlignment ||
               set.alignments[segment.alignment].counts.gapCompressedIdentity() < 0.95;
    });
    for (const Segment* last = nullptr; const Segment& segment : segments) {
        const bool isFirst = last == nullptr || last->query.record != segment.query.record;
        const bool isBroken =
            !isFirst && isMisassembly(*last, segment, set) && !placement.joinsContigs(*last, segment, set);
        quality.misassemblies += isBroken ? 1 : 0;
        (isFirst || isBroken ? lengths.emplace_back() : lengths.back()) += segment.query.length();
        quality.alignedBases += segment.query.length();
        last = &segment;
    }
    quality.nga50 = halfwayLength(std::move(lengths), set.reference.totalLength());
    quality.coveredBases =
        regionsOf(segments, &Segment::reference).without(Regions(set.referenceGaps.runs)).bases();
    const DifferenceCounts sums = countDifferences(set, segments);
    quality.mismatches = sums.counts.mismatched - sums.unknownBases;
    quality.indels = sums.counts.insertions + sums.counts.deletions;
    return quality;
}

} // namespace warpbench::genome
