#pragma once

#include "core/kernel/capture/capture.h"
#include "cuda/kernel/workshop.h"

namespace warpbench::gpu {

/// A capture, and the addresses that it needs. Pointers hide in structs and buffers, so a replay has its
/// memory where the program had it. This must be made before the GPU's context, which would take some of
/// them.
class PlacedCapture {
public:
    /// Throws if the card is of another architecture.
    PlacedCapture(kernel::Capture read, const Card& card);
    ~PlacedCapture();
    Q_DISABLE_COPY_MOVE(PlacedCapture)

    const kernel::Capture capture;

private:
    QList<kernel::Range> m_reserved;
};

/// The GPU's memory as the captured launch found it. Pages that the capture lacks are not mapped.
class CapturedMemory {
public:
    CapturedMemory(Workshop& workshop, const kernel::Capture& capture);
    ~CapturedMemory();
    Q_DISABLE_COPY_MOVE(CapturedMemory)

    /// Runs of whole pages, in order.
    const QList<kernel::Range>& mapped() const { return m_mapped; }

    void restore(const kernel::Range& range) const;

    /// Puts what a range held before or after the launch at `target`.
    void upload(const kernel::Range& range, bool isAfter, CUdeviceptr target) const;

    QList<Fingerprint> fingerprintsOf(const QList<kernel::Range>& ranges);

private:
    Workshop& m_workshop;
    const kernel::Capture& m_capture;
    QList<kernel::Range> m_mapped;
    DeviceBuffer<Fingerprint> m_fingerprints;
};

} // namespace warpbench::gpu
