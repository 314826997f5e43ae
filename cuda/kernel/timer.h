#pragma once

#include "cuda/driver/handles.h"
#include "cuda/kernel/buffer.h"

#include <functional>

namespace warpbench::gpu {

/// Times launches as nvbench does. Every time is in milliseconds.
class KernelTimer {
public:
    using Launch = std::function<void(CUstream)>;

    explicit KernelTimer(Workshop& workshop);

    /// One launch after `prepare`, with an empty L2 cache.
    double cold(const Launch& launch, const std::function<void()>& prepare);

    /// Samples of launches that follow one another in a graph, so that the host does not space them out.
    QList<double> hot(const Launch& launch, double roughMs, int sampleCount);

    /// Whatever that queues, with the cache as it is.
    double between(const std::function<void()>& work);

private:
    Workshop& m_workshop;
    DeviceBuffer<char> m_flushed;
    Event m_start = makeEvent();
    Event m_end = makeEvent();
    double m_overheadMs = 0; ///< What the events add to a launch.
};

} // namespace warpbench::gpu
