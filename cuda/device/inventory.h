#pragma once

#include "core/device/device.h"
#include "core/device/survey.h"

namespace warpbench::gpu {

/// Asks the driver and NVML about one GPU. It opens no context, so it works on a GPU that is busy or too old.
device::Device inspectDevice(int index);

/// All GPUs that CUDA sees, or the one with that index, without readings.
/// Throws an Error of code NoGpu that says why there is none.
device::Survey takeInventory(std::optional<int> index);

/// Adds the properties that only NVML knows, as far as it is there and knows them.
void addNvmlProperties(device::Device& device);

/// Adds its PCIe link, its paths to the other GPUs and its NVLinks.
void addNvmlLinks(device::Device& device);

/// The lowest compute capability of the GPUs that NVML sees, such as 61. It does not start CUDA.
std::optional<int> oldestCapability();

/// A sentence on each GPU that NVML counts and cannot reach.
QStringList lostGpus();

/// A sentence on each GPU that NVML sees and CUDA does not.
QStringList gpusHiddenFromCuda(const QList<device::Device>& visible);

} // namespace warpbench::gpu
