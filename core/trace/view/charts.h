#pragma once

#include "core/report/chart.h"
#include "core/trace/trace.h"

namespace warpbench::trace {

/// A histogram of the durations of one kernel, call or range within `span`, and those durations over time.
QList<Chart> timingCharts(const Trace& trace, Span span, Kind kind, const QString& name);

Chart memoryChart(const Trace& trace, Span span);

} // namespace warpbench::trace
