#pragma once

#include "core/device/properties.h"

namespace warpbench::test {

/// A GPU as the driver would report it, with its peaks. Clocks are in MHz.
inline device::Device sampleDevice(const QString& name, const QString& capability, int multiprocessors,
                                   int clock, int memoryClock, int busBits)
{
    device::Device device{{{"index", 0},
                           {"name", name},
                           {"compute_capability", capability},
                           {"multiprocessors", multiprocessors},
                           {"clock_rate_khz", clock * 1000},
                           {"memory_clock_rate_khz", memoryClock * 1000},
                           {"global_memory_bus_width", busBits},
                           {"pcie_generation_of_card", 4},
                           {"pcie_generation_max", 4},
                           {"driver_version", "580.95"},
                           {"pcie_width_max", 16}}};
    device::addPeaks(device);
    return device;
}

inline device::Device sampleA100()
{
    return sampleDevice("NVIDIA A100-SXM4-40GB", "8.0", 108, 1410, 1215, 5120);
}

} // namespace warpbench::test
