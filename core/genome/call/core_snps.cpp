#include "core/genome/call/core_snps.h"

#include "core/base/parallel.h"

#include <numeric>

namespace warpbench::genome {
namespace {

Regions coreOf(std::span<const HaplotypeCalls> haplotypes)
{
    std::vector<RecordRange> lost;
    for (const HaplotypeCalls& haplotype : haplotypes) {
        for (uint32_t record = 0; record < haplotype.records.size(); ++record) {
            for (const Variant& variant : haplotype.records[record].sure.all()) {
                if (!variant.isSnp())
                    lost.push_back({record, variant.begin, variant.end});
            }
        }
    }
    return callableInAll(haplotypes).without(Regions(std::move(lost)));
}

void addColumns(std::span<const HaplotypeCalls> haplotypes, const RecordRange& range,
                std::string_view reference, std::vector<std::string>& rows)
{
    const auto forEachSnp = [&](const auto& visit) {
        for (std::size_t row = 0; row < haplotypes.size(); ++row) {
            const VariantList& list = haplotypes[row].records[range.record].sure;
            for (const Variant& variant : list.beginningIn(range.begin, range.end)) {
                if (variant.isSnp())
                    visit(row, variant.begin, list.lettersOf(variant).front());
            }
        }
    };
    std::vector<uint32_t> positions;
    forEachSnp([&](std::size_t, uint32_t position, char) { positions.push_back(position); });
    std::ranges::sort(positions);
    positions.erase(std::ranges::unique(positions).begin(), positions.end());

    const std::size_t first = rows.front().size();
    std::string bases;
    for (const uint32_t position : positions)
        bases += baseOf(reference[position]);
    for (std::string& row : rows)
        row += bases;
    forEachSnp([&](std::size_t row, uint32_t position, char letter) {
        rows[row][first + static_cast<std::size_t>(std::ranges::lower_bound(positions, position) -
                                                   positions.begin())] = letter;
    });
}

} // namespace

Regions callableInAll(std::span<const HaplotypeCalls> haplotypes)
{
    Regions shared = haplotypes.front().callable;
    for (const HaplotypeCalls& haplotype : haplotypes.subspan(1))
        shared = shared.sharedWith(haplotype.callable);
    return shared;
}

CoreSnps CoreSnps::of(std::span<const HaplotypeCalls> haplotypes, const Reference& reference,
                      const std::stop_token& stop)
{
    const Regions core = coreOf(haplotypes);
    const std::size_t count = haplotypes.size() + 1;
    CoreSnps snps{core.bases(), std::vector<std::string>(count), {count, std::vector<uint64_t>(count)}};
    for (const RecordRange& range : core.ranges())
        addColumns(haplotypes, range, reference.lettersOf(range.record), snps.rows);
    parallelEach(count, stop, [&](std::size_t row) {
        const std::string& own = snps.rows[row];
        for (std::size_t other = 0; other < row; ++other)
            snps.distances[row][other] = snps.distances[other][row] =
                std::transform_reduce(own.begin(), own.end(), snps.rows[other].begin(), uint64_t{0},
                                      std::plus(), std::not_equal_to());
    });
    return snps;
}

} // namespace warpbench::genome
