#pragma once

#include "core/trace/trace.h"

#include <unordered_set>

namespace warpbench::trace {

constexpr EventIndex noEvent = std::numeric_limits<EventIndex>::max();

/// One round of a program's main loop.
struct Step {
    Span host;                  ///< When its work was launched.
    EventIndex range = noEvent; ///< The one that marks it.
    Span window = {};           ///< From the end of the step before, on host and GPU, to its own.
    std::uint32_t kernels = 0;
    bool isRegular = true; ///< Otherwise it is warm-up, an outlier or cut short.
};

enum class StepSource : std::uint8_t { None, Profiler, Range, Period };

/// One process of a job, or all of a trace that has only one at work on GPUs.
struct Rank {
    int number = 0;
    std::vector<EventIndex> work = {};  ///< On GPUs, in the order of its launches.
    std::vector<std::size_t> rows = {}; ///< Of the threads that launch it.
    std::vector<Step> steps = {};
    StepSource stepSource = StepSource::None;
};

/// Which call, operator, step and rank each piece of GPU work belongs to. The trace must outlive it.
class Structure {
public:
    explicit Structure(const Trace& trace);

    const Trace& trace() const { return m_trace; }
    const std::vector<Rank>& ranks() const { return m_ranks; }

    /// Null if there is none.
    const Rank* rankNumbered(int number) const;
    const Rank* rankOf(const Lane& lane) const;

    /// The launch of GPU work, or the innermost range around a call or a range.
    EventIndex parentOf(EventIndex event) const { return m_parents[event]; }

    /// Negative if that was before the trace began. Its own start stands in for any other launch that is
    /// missing.
    std::int64_t launchNsOf(EventIndex work) const;

    /// The innermost range around a piece of work's launch that passes the test.
    EventIndex rangeAround(EventIndex work, const auto& test) const
    {
        const std::int64_t launchNs = launchNsOf(work);
        for (EventIndex range = parentOf(work); range != noEvent; range = parentOf(range)) {
            const Event& event = m_trace.events[range];
            if (m_trace.actionOf(event).kind == Kind::Range && event.endNs() >= launchNs && test(event))
                return range;
        }
        return noEvent;
    }

    std::span<const EventIndex> launchedIn(const Rank& rank, Span host) const;

    /// In order of index. An operator or a function launches from its own thread. Any other range covers all
    /// its process's threads, as a step covers the one that PyTorch runs the backward pass on.
    std::vector<EventIndex> launchedBy(EventIndex range) const;

private:
    void linkLaunches();
    void findEarlyWork();
    void linkThread(const std::vector<const Lane*>& lanes);
    void gatherRanks();

    const Trace& m_trace;
    std::vector<EventIndex> m_parents;
    std::unordered_set<EventIndex> m_earlyWork;
    std::vector<Rank> m_ranks;
    std::vector<std::size_t> m_rankOfProcess;
};

/// What the host did for a while, and the GPU work that it launched, whenever that ran.
struct Scope {
    Span host;
    std::vector<EventIndex> work; ///< In order of index.

    /// From its first event to its last.
    Span extentIn(const Trace& trace) const;

    bool holds(const Trace& trace, const Event& event) const;
};

/// Fills in a rank's steps and their source. docs/trace.md has the rules.
void findSteps(const Structure& structure, std::span<const EventIndex> ranges, Rank& rank);

} // namespace warpbench::trace
