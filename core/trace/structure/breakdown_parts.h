#pragma once

// What breakdownOf() is made of.

#include "core/trace/structure/breakdown.h"
#include "core/trace/structure/span_set.h"
#include "core/trace/structure/structure.h"

namespace warpbench::trace {

// operators.cpp. Each has the most time first, and counts only the kernels among `work`.
QList<Cost> costsByOperator(const Structure& structure, std::span<const EventIndex> work);
QList<Cost> costsByKernel(const Trace& trace, std::span<const EventIndex> work);
QList<Cost> costsByClass(const Structure& structure, std::span<const EventIndex> work);

/// A tree, in the order of its rows: range_tree.cpp.
QList<Cost> costsByRange(const Structure& structure);

/// Fills in all that is about collectives and ranks, and returns when each rank waited for another:
/// collectives.cpp.
std::vector<SpanSet> addCommunication(const Structure& structure, Breakdown& breakdown);

/// Divides all of a rank's time: step_parts.cpp.
std::array<SpanSet, Parts::keys.size()> divideTime(const Structure& structure, const Rank& rank,
                                                   const SpanSet& waitsForRanks);

/// For each action, whether it is a kernel that exchanges data with other GPUs.
std::vector<bool> collectiveActions(const Trace& trace);

} // namespace warpbench::trace
