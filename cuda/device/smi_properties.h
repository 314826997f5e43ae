#pragma once

#include "core/device/device.h"

namespace warpbench::gpu {

/// Adds the few fixed properties that nvidia-smi prints and that NVML's public interface has no call for.
/// Where nvidia-smi is missing or does not answer, they stay absent.
void addSmiProperties(device::Device& device);

} // namespace warpbench::gpu
