#pragma once

#include "core/genome/seed/matcher.h"

#include <limits>
#include <memory>

namespace warpbench::genome {

constexpr SearchLimits cpuSearchLimits{1 << 21, 1 << 20};

/// An index may take `memoryBytes`.
std::unique_ptr<Matcher>
makeCpuMatcher(SearchLimits limits = cpuSearchLimits,
               std::uint64_t memoryBytes = std::numeric_limits<std::uint64_t>::max());

} // namespace warpbench::genome
