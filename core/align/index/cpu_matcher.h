#pragma once

#include "core/align/index/matcher.h"

#include <memory>

namespace warpbench::align {

/// Unless `memoryBytes` is given, an index may take half of the computer's memory.
std::unique_ptr<Matcher> makeCpuMatcher(SearchLimits limits = {1 << 21, 1 << 20},
                                        std::uint64_t memoryBytes = 0);

} // namespace warpbench::align
