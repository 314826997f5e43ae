#pragma once

#include "core/align/gapped/extender.h"
#include "cuda/driver/gpu.h"

namespace warpbench::gpu {

/// Where a job's texts are in GPU memory. Each is null if it is not there yet.
struct ResidentTexts {
    const uint64_t* reference = nullptr;
    const uint64_t* query = nullptr;
};

/// Gives what align::extendOnCpu() does.
align::ExtensionResults extendOnGpu(Gpu& gpu, const align::ExtensionJob& job, ResidentTexts resident,
                                    const std::stop_token& stop);

} // namespace warpbench::gpu
