#include "core/genome/call/haplotypes.h"

#include "core/genome/call/regions.h"
#include "core/genome/chain/query_claims.h"

#include <array>

namespace warpbench::genome {
namespace {

/// Neighbouring contigs overlap by less, and a shorter alignment is likely a repeat's.
constexpr uint32_t shortest = 1000;

/// The reference bases that one haplotype has so far.
class Layer {
public:
    uint64_t overlapWith(std::span<const RecordRange> ranges)
    {
        uint64_t bases = 0;
        for (const RecordRange& range : ranges)
            bases += m_claims[range.record].overlapWith(std::array{QuerySpan{range.begin, range.end}}).bases;
        return bases < shortest ? 0 : bases;
    }

    void add(std::span<const RecordRange> ranges)
    {
        for (const RecordRange& range : ranges)
            m_claims[range.record].claim({range.begin, range.end}, 0);
        m_ranges.insert(m_ranges.end(), ranges.begin(), ranges.end());
    }

    Regions regions() const { return Regions(m_ranges); }

private:
    std::map<uint32_t, QueryClaims> m_claims;
    std::vector<RecordRange> m_ranges;
};

/// Another contig may well lie in one of its long deletions.
void appendCovered(const Alignment& alignment, std::vector<RecordRange>& ranges)
{
    uint32_t position = ranges.emplace_back(alignment.reference).begin;
    for (const Edit edit : alignment.edits) {
        if (edit.kind() == EditKind::Deletion && edit.length() >= shortest) {
            ranges.back().end = position;
            ranges.emplace_back(alignment.reference).begin = position + edit.length();
        }
        position += edit.referenceLength();
    }
}

} // namespace

std::vector<uint32_t> findSecondHaplotype(std::span<const Alignment> alignments,
                                          const std::function<bool(const Alignment&)>& counts)
{
    std::map<uint32_t, std::vector<RecordRange>> byRecord;
    for (const Alignment& alignment : alignments) {
        if (alignment.reference.length() >= shortest && counts(alignment))
            appendCovered(alignment, byRecord[alignment.query.record]);
    }
    // Taken along the reference, each contig finds the haplotype that has room for it.
    std::vector<std::pair<std::pair<uint32_t, uint32_t>, uint32_t>> order;
    order.reserve(byRecord.size());
    for (const auto& [record, ranges] : byRecord)
        order.emplace_back(startOf(std::ranges::max(ranges, {}, &RecordRange::length)), record);
    std::ranges::sort(order);

    Layer first;
    Layer second;
    std::vector<uint32_t> records;
    uint64_t surplus = 0;
    for (const auto& [start, record] : order) {
        const std::vector<RecordRange>& ranges = byRecord[record];
        const uint64_t inFirst = first.overlapWith(ranges);
        const uint64_t inSecond = second.overlapWith(ranges);
        surplus += std::min(inFirst, inSecond);
        (inSecond < inFirst ? second : first).add(ranges);
        if (inSecond < inFirst)
            records.push_back(record);
    }
    const uint64_t twice = first.regions().sharedWith(second.regions()).bases();
    const uint64_t covered = first.regions().bases() + second.regions().bases() - twice;
    if (5 * twice < covered || 5 * surplus > covered)
        return {};
    std::ranges::sort(records);
    return records;
}

} // namespace warpbench::genome
