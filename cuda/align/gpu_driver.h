#pragma once

#include "core/align/device_selector.h"
#include "cuda/driver/card.h"

namespace warpbench::align {

inline GpuDriver gpuDriver()
{
    // Genome jobs use one stream. Sparing the driver its other seven queues saves a tenth of a second.
    if (!qEnvironmentVariableIsSet("CUDA_DEVICE_MAX_CONNECTIONS"))
        qputenv("CUDA_DEVICE_MAX_CONNECTIONS", "1");
    return {[] { gpu::driver(); }, gpu::Card::count};
}

} // namespace warpbench::align
