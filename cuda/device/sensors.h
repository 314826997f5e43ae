#pragma once

#include "core/device/device.h"
#include "core/device/reading.h"

struct nvmlDevice_st;

namespace warpbench::gpu {

/// Reads what one GPU is doing, through NVML, from any thread. It needs no context, and disturbs no work.
/// Without NVML every value is absent.
class Sensors {
public:
    explicit Sensors(const device::Device& device);

    /// Why there are no readings. Empty if there are.
    QString problem() const;

    /// Takes about 50 ms, most of it to count PCIe traffic.
    device::Reading read() const;

    std::optional<device::Throttle> throttle() const;
    std::optional<double> linkGeneration() const;
    std::optional<double> linkWidth() const;

    /// The other programs that compute on the GPU. This one must have opened it.
    QStringList otherProcesses() const;

    /// For a desktop, whose programs say little of how hard they work. Call it before starting work: it gives
    /// words for whatever keeps the GPU busy, or nothing.
    QStringList busyDesktop() const;

    /// Whether the driver has lost the GPU, as when it falls off the bus.
    bool isLost() const;

    /// Keeps the calling thread on the CPUs nearest the GPU, so that memory it touches first lies there too.
    void moveThreadNearby() const;

private:
    std::optional<QList<device::Process>> processes() const;
    void readLoad(device::Reading& reading) const;
    void readHeatAndPower(device::Reading& reading) const;
    void readLinkAndErrors(device::Reading& reading) const;

    nvmlDevice_st* m_handle;
    int m_index;
    bool m_servesDesktop;
    bool m_hasLink;
};

} // namespace warpbench::gpu
