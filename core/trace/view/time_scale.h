#pragma once

#include "core/trace/trace.h"

#include <cmath>

namespace warpbench::trace {

/// Which stretch of time a timeline shows, and across how many pixels.
struct TimeScale {
    double beginNs = 0;
    double lengthNs = 1;
    double widthPx = 1;

    double toX(std::int64_t timeNs) const
    {
        return (static_cast<double>(timeNs) - beginNs) / lengthNs * widthPx;
    }
    std::int64_t toTime(double x) const { return std::llround(beginNs + x / widthPx * lengthNs); }
    Span span() const { return {toTime(0), toTime(widthPx)}; }

    /// Leaves the time at `x` where it is. A factor below 1 zooms in.
    TimeScale zoomed(double factor, double x) const;
    TimeScale panned(double distancePx) const;

    /// With a margin on either side.
    TimeScale showing(Span span, double marginShare) const;

    /// As near to this as a trace of that length allows.
    TimeScale within(std::int64_t durationNs) const;

    bool operator==(const TimeScale&) const = default;
};

/// One event, or several that are each too narrow to be told apart.
struct Bar {
    double left = 0;
    double right = 0;
    EventIndex first = 0;
    std::uint32_t count = 1;

    // These two are estimates.
    EventIndex longest = 0;
    double fill = 1; ///< The share of its width that its events cover.
};

/// The cost follows the pixels, not the events.
std::vector<Bar> barsOf(const Trace& trace, const Row& row, const TimeScale& scale);

} // namespace warpbench::trace
