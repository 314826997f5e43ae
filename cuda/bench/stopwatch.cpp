#include "cuda/bench/stopwatch.h"

namespace warpbench::gpu {
namespace {

constexpr std::size_t slotCount = StampArguments::slotCount;

std::optional<double> clockMhz(const ClockStamp& start, const ClockStamp& end)
{
    if (start.cycles == 0 || end.cycles <= start.cycles || end.nanoseconds <= start.nanoseconds)
        return std::nullopt;
    return 1000 * static_cast<double>(end.cycles - start.cycles) /
           static_cast<double>(end.nanoseconds - start.nanoseconds);
}

} // namespace

Stopwatch::Stopwatch(Gpu& gpu, const Module& rigKernels, const Sensors& sensors)
    : m_kernels(rigKernels),
      m_sensors(sensors),
      m_multiprocessorCount(gpu.multiprocessorCount()),
      m_stamps(gpu, 2 * slotCount)
{
}

bench::Timing Stopwatch::onGpu(const std::function<void()>& work)
{
    stampStart();
    driver().cuEventRecord(m_start.get(), nullptr);
    work();
    driver().cuEventRecord(m_end.get(), nullptr);
    stampEnd();
    const device::Throttle underLoad = throttle();
    const std::optional<double> clock = clockBetweenStamps();
    float milliseconds = 0;
    driver().cuEventElapsedTime(&milliseconds, m_start.get(), m_end.get());
    return {milliseconds / 1e3, clock, underLoad};
}

bench::Timing Stopwatch::onHost(const std::function<void()>& work)
{
    stampStart();
    driver().cuCtxSynchronize();
    QElapsedTimer timer;
    timer.start();
    work();
    const double seconds = static_cast<double>(timer.nsecsElapsed()) / 1e9;
    stampEnd();
    return {seconds, clockBetweenStamps(), throttle()};
}

bench::Timing Stopwatch::between(const ClockStamp& start, const ClockStamp& end)
{
    return {static_cast<double>(end.nanoseconds - start.nanoseconds) / 1e9, clockMhz(start, end), throttle()};
}

void Stopwatch::stampStart()
{
    clear(m_stamps.data(), m_stamps.size());
    m_kernels.launch(m_multiprocessorCount, StampArguments{m_stamps.data()});
}

void Stopwatch::stampEnd()
{
    m_kernels.launch(m_multiprocessorCount, StampArguments{m_stamps.data() + slotCount});
}

/// Waits for the GPU.
std::optional<double> Stopwatch::clockBetweenStamps() const
{
    std::vector<ClockStamp> stamps(2 * slotCount);
    m_stamps.download(stamps);
    QList<double> clocks;
    for (std::size_t slot = 0; slot < slotCount; ++slot) {
        if (const std::optional<double> clock = clockMhz(stamps[slot], stamps[slotCount + slot]))
            clocks << *clock;
    }
    return clocks.isEmpty() ? std::nullopt : std::optional(medianOf(clocks));
}

/// The driver is slow to answer, and its answer is slow to change.
device::Throttle Stopwatch::throttle()
{
    constexpr qint64 intervalMs = 20;
    if (!m_sinceThrottleRead.isValid() || m_sinceThrottleRead.hasExpired(intervalMs)) {
        m_throttle =
            m_filter.lasting(m_sensors.throttle().value_or(device::Throttle())).only(~device::Throttle::idle);
        m_sinceThrottleRead.start();
    }
    return m_throttle;
}

} // namespace warpbench::gpu
