#pragma once

#include "core/genome/chain/anchor_finder.h"
#include "cuda/driver/shared_gpu.h"

namespace warpbench::gpu {

/// Searches whose index does not fit the GPU go to `fallback`, which gives the same anchors. `onFallback` is
/// then called once.
std::shared_ptr<genome::AnchorFinder> makeGpuAnchorFinder(std::shared_ptr<SharedGpu> gpu,
                                                          std::shared_ptr<genome::AnchorFinder> fallback,
                                                          std::function<void()> onFallback);

} // namespace warpbench::gpu
