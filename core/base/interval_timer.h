#pragma once

#include <chrono>
#include <stop_token>

namespace warpbench {

/// Paces repeated work so that it does not drift. Ticks that the work overran are left out.
class IntervalTimer {
public:
    explicit IntervalTimer(double intervalSeconds) : m_intervalSeconds(intervalSeconds) {}

    /// Counted from when the timer was made.
    double nextTickSeconds() const;

    /// Sleeps until the next tick. Returns false, at once, if asked to stop.
    bool wait(const std::stop_token& stop) const;

private:
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    double m_intervalSeconds;
};

} // namespace warpbench
