#include "core/base/interval_timer.h"

#include <cmath>
#include <condition_variable>

namespace warpbench {

using Seconds = std::chrono::duration<double>;

double IntervalTimer::nextTickSeconds() const
{
    const Seconds elapsed = std::chrono::steady_clock::now() - m_start;
    return (std::floor(elapsed.count() / m_intervalSeconds) + 1) * m_intervalSeconds;
}

bool IntervalTimer::wait(const std::stop_token& stop) const
{
    std::mutex mutex;
    std::unique_lock lock(mutex);
    const auto tick = m_start + std::chrono::ceil<std::chrono::microseconds>(Seconds(nextTickSeconds()));
    return !std::condition_variable_any().wait_until(lock, stop, tick, [&] { return stop.stop_requested(); });
}

} // namespace warpbench
