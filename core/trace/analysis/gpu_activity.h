#pragma once

#include "core/trace/structure/span_set.h"

#include <map>

namespace warpbench::trace {

/// When, within a span of time, any GPU had work, and when none had.
class GpuActivity {
public:
    GpuActivity(const Trace& trace, Span span);

    Span span() const { return m_span; }

    /// The period, with each long pause cut short, so that a slow start does not dwarf the loop that follows.
    double workingNs() const;

    /// From the first work to the last, so without the program's start-up.
    Span period() const
    {
        return m_busy.empty() ? Span() : Span{m_busy.front().beginNs, m_busy.back().endNs};
    }

    const std::vector<Span>& busy() const { return m_busy; }

    std::size_t gapCount() const { return m_busy.empty() ? 0 : m_busy.size() - 1; }
    Span gap(std::size_t index) const { return {m_busy[index].endNs, m_busy[index + 1].beginNs}; }
    std::optional<std::size_t> gapAt(std::int64_t timeNs) const;

    /// Counts only what lies in the period.
    std::int64_t idleNsIn(Span span) const;

    /// How much of a piece of work ran with no other beside it on its GPU.
    std::int64_t aloneNs(const Event& work, const Lane& lane) const;

private:
    std::int64_t idleNsBefore(std::int64_t timeNs) const;

    Span m_span;
    std::vector<Span> m_busy;
    std::map<std::uint32_t, SpanSet> m_overlaps; ///< By GPU.
    std::vector<std::int64_t> m_idleNsBefore;    ///< Each busy span.
};

} // namespace warpbench::trace
