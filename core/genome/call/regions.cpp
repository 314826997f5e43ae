#include "core/genome/call/regions.h"

#include "core/genome/sequence/alphabet.h"

namespace warpbench::genome {

std::string orientedLetters(std::string_view record, const RecordRange& range, bool isReverse)
{
    std::string letters(record.substr(range.begin, range.length()));
    std::ranges::transform(letters, letters.begin(), baseOf);
    return isReverse ? otherStrandOf(std::move(letters)) : letters;
}

Regions::Regions(std::vector<RecordRange> ranges)
{
    std::ranges::sort(ranges, {}, startOf);
    for (const RecordRange& range : ranges) {
        if (!m_ranges.empty() && m_ranges.back().record == range.record && m_ranges.back().end >= range.begin)
            m_ranges.back().end = std::max(m_ranges.back().end, range.end);
        else if (range.begin < range.end)
            m_ranges.push_back(range);
    }
}

Regions Regions::wholeOf(const RecordTable& records)
{
    std::vector<RecordRange> ranges;
    ranges.reserve(records.count());
    for (uint32_t record = 0; record < records.count(); ++record)
        ranges.push_back({record, 0, records.length(record)});
    return Regions(std::move(ranges));
}

uint64_t Regions::bases() const
{
    uint64_t sum = 0;
    for (const RecordRange& range : m_ranges)
        sum += range.length();
    return sum;
}

std::span<const RecordRange> Regions::overlapping(const RecordRange& range) const
{
    const auto first = std::ranges::partition_point(
        m_ranges, [&](const RecordRange& own) { return std::pair(own.record, own.end) <= startOf(range); });
    return {first, std::find_if(first, m_ranges.end(), [&](const RecordRange& own) {
                return startOf(own) >= std::pair(range.record, range.end);
            })};
}

uint32_t Regions::basesIn(const RecordRange& range) const
{
    uint32_t sum = 0;
    for (const RecordRange& own : overlapping(range))
        sum += std::min(own.end, range.end) - std::max(own.begin, range.begin);
    return sum;
}

std::vector<RecordRange> Regions::freeIn(const RecordRange& range) const
{
    std::vector<RecordRange> parts{range};
    for (const RecordRange& own : overlapping(range)) {
        parts.back().end = own.begin;
        parts.push_back({range.record, own.end, range.end});
    }
    std::erase_if(parts, [](const RecordRange& part) { return part.begin >= part.end; });
    return parts;
}

Regions Regions::without(const Regions& other) const
{
    Regions rest;
    for (const RecordRange& range : m_ranges)
        std::ranges::copy(other.freeIn(range), std::back_inserter(rest.m_ranges));
    return rest;
}

} // namespace warpbench::genome
