#pragma once

// Each rule looks for one way to lose time. docs/trace.md lists their thresholds.

#include "core/trace/analysis/advice.h"
#include "core/trace/analysis/gpu_activity.h"
#include "core/trace/selection.h"

namespace warpbench::trace {

// The host keeps the GPU waiting: host_advice.cpp.
std::optional<Advice> idleGaps(const Trace& trace, const GpuActivity& activity);
std::optional<Advice> launchBound(const Trace& trace, const GpuActivity& activity);
std::optional<Advice> syncInLoop(const Trace& trace, const GpuActivity& activity);
std::optional<Advice> allocationInLoop(const Trace& trace, const GpuActivity& activity);

/// The last to start of the events that fill most of a span, in the first of these types of lane that has
/// one.
std::optional<EventIndex> fillerOf(const Trace& trace, Span span, const std::vector<Lane::Type>& types,
                                   const LaneTest& laneTest);

/// The call that fills most of a gap or, failing that, the shortest range that does. `wantsRange` turns that
/// order round.
QString whatFills(const Trace& trace, Span gap, bool wantsRange = false, const LaneTest& laneTest = {});

/// No rank stands for all lanes.
LaneTest lanesOfRank(const Structure& structure, std::optional<int> rank);

/// In place of those, what the parts of a step show: step_advice.cpp.
QList<Advice> stepAdvice(const Structure& structure, const Breakdown& breakdown);

/// The same about communication, for a trace with no steps.
QList<Advice> communicationAdvice(const Trace& trace, const Breakdown& breakdown);

// The GPU's own work is slower than it need be: work_advice.cpp.
std::optional<Advice> pageableCopies(const Trace& trace, const GpuActivity& activity);
std::optional<Advice> tinyCopies(const Trace& trace, const GpuActivity& activity);
std::optional<Advice> heavyLocalMemory(const Trace& trace, const GpuActivity& activity);
std::optional<Advice> lowOccupancy(const Trace& trace, const GpuActivity& activity);

/// The share of a multiprocessor's warps that a kernel's blocks can occupy, and what keeps it there.
struct Occupancy {
    double share = 1;
    const char* limit = "";
};

Occupancy occupancyOf(const Action& kernel, const Gpu& gpu);

} // namespace warpbench::trace
