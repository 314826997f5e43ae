#pragma once

#include "core/bench/recorder.h"
#include "core/genome/seed/matcher.h"

#include <memory>

namespace warpbench::bench {

using MatcherMaker = std::function<std::unique_ptr<genome::Matcher>()>;

/// Times the same alignments on the CPU and, unless `makeGpuMatcher` is empty, on a GPU with that much
/// memory.
void measureAlignment(Recorder& recorder, const MatcherMaker& makeGpuMatcher, std::uint64_t gpuBytes);

} // namespace warpbench::bench
