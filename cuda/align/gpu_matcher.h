#pragma once

#include "core/align/device_selector.h"

namespace warpbench::gpu {

/// Opens a GPU as the class Gpu does. Without `limits`, they follow the GPU's size and free memory.
std::unique_ptr<align::Matcher> makeGpuMatcher(std::optional<int> index, std::uint64_t memoryCapBytes,
                                               std::optional<align::SearchLimits> limits = std::nullopt);

align::GpuAccess alignmentGpuAccess();

} // namespace warpbench::gpu
