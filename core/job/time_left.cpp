#include "core/job/time_left.h"

#include <cmath>

namespace warpbench {
namespace {

/// In steps that are no finer than the estimate is good.
QString roughly(double seconds)
{
    if (seconds <= 55)
        return QString("%1 s").arg(5 * std::ceil(seconds / 5));
    if (seconds < 90 * 60)
        return QString("%1 min").arg(std::round(seconds / 60));
    return QString("%1 h").arg(std::round(seconds / 1800) / 2);
}

} // namespace

QString TimeLeft::after(const Progress& progress, Clock::time_point now)
{
    constexpr double leastSeconds = 3;
    constexpr double leastFraction = 0.002;
    constexpr double furthestBack =
        0.25; // Workers side by side report out of order. Further back is a new start.
    if (!progress.fraction)
        return {};
    const double fraction = *progress.fraction;
    auto span = m_phases.find(progress.phase);
    if (span == m_phases.end() || fraction < span->lastFraction - furthestBack)
        span = m_phases.insert(progress.phase, {now, fraction, fraction});
    span->lastFraction = fraction;
    const double taken = std::chrono::duration<double>(now - span->start).count();
    const double done = fraction - span->firstFraction;
    if (taken < leastSeconds || done < leastFraction || fraction >= 1)
        return {};
    return QString("about %1 left").arg(roughly(taken * (1 - fraction) / done));
}

} // namespace warpbench
