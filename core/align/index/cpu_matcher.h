#pragma once

#include "core/align/index/matcher.h"

#include <memory>

namespace warpbench::align {

std::unique_ptr<Matcher> makeCpuMatcher(SearchLimits limits = {1 << 21, 1 << 20});

} // namespace warpbench::align
