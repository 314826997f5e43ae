#pragma once

#include "core/genome/seed/index_view.h"
#include "core/genome/seed/matcher.h"
#include "core/job/job.h"

#include <limits>
#include <memory>

namespace warpbench::genome {

/// Each position of a window may give a seed, and half as many matches are handed on together.
constexpr SearchLimits cpuSearchLimits(std::uint64_t memoryBytes = 1U << 31)
{
    const auto positions = static_cast<uint32_t>(std::min<std::uint64_t>(1 << 21, memoryBytes / 1024));
    return {positions, positions / 2};
}

/// An index may take `memoryBytes`.
std::unique_ptr<Matcher>
makeCpuMatcher(SearchLimits limits = cpuSearchLimits(),
               std::uint64_t memoryBytes = std::numeric_limits<std::uint64_t>::max());

/// Fills a text's suffix array and the table of its buckets, on all cores.
void sortSuffixes(const TextView& text, const IndexShape& shape, std::span<uint32_t> suffixes,
                  std::span<uint32_t> bucketStarts, const JobContext& context);

} // namespace warpbench::genome
