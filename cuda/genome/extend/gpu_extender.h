#pragma once

#include "core/genome/extend/backend.h"
#include "cuda/driver/gpu.h"
#include "cuda/genome/seed/gpu_matcher.h"

namespace warpbench::gpu {

/// Gives what genome::extendOnCpu() does.
genome::ExtensionResults extendOnGpu(Gpu& gpu, const genome::ExtensionJob& job, ResidentTexts resident,
                                     DeviceBuffer<std::uint8_t>& scratch, const std::stop_token& stop);

/// Its arguments are those of makeGpuMatcher().
genome::Backend makeGpuBackend(std::optional<int> index, std::uint64_t memoryCapBytes,
                               std::optional<genome::SearchLimits> limits = std::nullopt);

} // namespace warpbench::gpu
