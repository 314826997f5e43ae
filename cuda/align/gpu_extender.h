#pragma once

#include "core/align/gapped/extender.h"
#include "cuda/driver/gpu.h"

namespace warpbench::gpu {

/// Gives what align::extendOnCpu() does. `residentReference` is the job's reference in GPU memory, or null if
/// it is not there yet.
align::ExtensionResults extendOnGpu(Gpu& gpu, const align::ExtensionJob& job,
                                    const uint64_t* residentReference, const std::stop_token& stop);

} // namespace warpbench::gpu
