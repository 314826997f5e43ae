#pragma once

#include "core/kernel/counters/counters.h"
#include "cuda/driver/gpu.h"

#include <functional>

namespace warpbench::gpu {

/// Reads the counters of one launch, through CUPTI's range profiler. They take many passes, and `prepare`
/// comes before each. Whatever keeps them from being read is in the result, and is not thrown.
kernel::Counters readCounters(const Gpu& gpu, const std::function<void()>& prepare,
                              const std::function<void()>& launch);

} // namespace warpbench::gpu
