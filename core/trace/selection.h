#pragma once

// Ways to pick events out of a trace.

#include "core/trace/trace.h"

namespace warpbench::trace {

using LaneTest = std::function<bool(const Lane&)>;
using EventTest = std::function<bool(const Event&)>;

inline LaneTest lanesOf(Lane::Type type)
{
    return [type](const Lane& lane) { return lane.type == type; };
}

/// The events that touch `span` and pass both tests, by their start. An empty test passes all.
std::vector<EventIndex> inTimeOrder(const Trace& trace, Span span, const LaneTest& laneTest,
                                    const EventTest& eventTest = {});

/// The same for a few of the trace's lanes, in their order, without a look at the others.
std::vector<EventIndex> eventsOfLanes(const Trace& trace, Span span, const std::vector<const Lane*>& lanes,
                                      const EventTest& eventTest = {});

/// The times within `span` when those lanes had work, in order and apart from one another.
std::vector<Span> busySpans(const Trace& trace, Span span, const LaneTest& laneTest,
                            const EventTest& eventTest = {});

/// The GPU work of a call, or the call behind a piece of GPU work.
std::vector<EventIndex> linkedTo(const Trace& trace, EventIndex event);

/// Passes the events that have every word of `search` in their name, result or arguments.
EventTest mentioning(const Trace& trace, const QString& search);

} // namespace warpbench::trace
