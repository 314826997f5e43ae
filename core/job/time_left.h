#pragma once

#include "core/job/job.h"

#include <QHash>

#include <chrono>

namespace warpbench {

/// Estimates how long a job's phase will still take, from its pace so far.
class TimeLeft {
public:
    using Clock = std::chrono::steady_clock;

    /// Such as "about 3 min left", or nothing while the pace is not known.
    QString after(const Progress& progress, Clock::time_point now = Clock::now());

private:
    struct Span {
        Clock::time_point start;
        double firstFraction;
        double lastFraction;
    };

    QHash<QString, Span> m_phases; ///< Phases that run side by side take turns to report.
};

} // namespace warpbench
