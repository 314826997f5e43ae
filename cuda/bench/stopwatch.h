#pragma once

#include "core/bench/recorder.h"
#include "cuda/bench/checker.h"
#include "cuda/device/sensors.h"
#include "cuda/driver/handles.h"

#include <QElapsedTimer>

namespace warpbench::gpu {

/// Times work, and notes the clock rate and any throttling while it ran.
class Stopwatch {
public:
    Stopwatch(Gpu& gpu, const Module& rigKernels, const Sensors& sensors);

    /// By events, around all that `work` queues in any stream.
    bench::Timing onGpu(const std::function<void()>& work);

    /// By the CPU's clock, for work that waits for the GPU itself.
    bench::Timing onHost(const std::function<void()>& work);

    /// For a kernel that took its own stamps.
    bench::Timing between(const ClockStamp& start, const ClockStamp& end);

private:
    void stampStart();
    void stampEnd();
    std::optional<double> clockBetweenStamps() const;
    device::Throttle throttle();

    const Module& m_kernels;
    const Sensors& m_sensors;
    unsigned m_multiprocessorCount;
    DeviceBuffer<ClockStamp> m_stamps; ///< Those of the start, then those of the end.
    Event m_start = makeEvent();
    Event m_end = makeEvent();
    QElapsedTimer m_sinceThrottleRead;
    device::ThrottleFilter m_filter;
    device::Throttle m_throttle;
};

} // namespace warpbench::gpu
