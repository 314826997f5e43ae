#include "core/trace/analysis/gpu_activity.h"

#include "core/trace/selection.h"

namespace warpbench::trace {

GpuActivity::GpuActivity(const Trace& trace, Span span)
    : m_span(span),
      m_busy(busySpans(trace, span, lanesOf(Lane::Type::Stream))),
      m_idleNsBefore(gapCount() + 1)
{
    for (std::size_t index = 0; index < gapCount(); ++index)
        m_idleNsBefore[index + 1] = m_idleNsBefore[index] + gap(index).lengthNs();
    for (const Lane& lane : trace.lanes) {
        if (lane.type != Lane::Type::Stream || m_overlaps.contains(lane.gpu))
            continue;
        SpanSet& overlaps = m_overlaps[lane.gpu];
        std::int64_t busyUntilNs = 0;
        for (const EventIndex index : inTimeOrder(trace, span, [&](const Lane& other) {
                 return other.type == lane.type && other.gpu == lane.gpu;
             })) {
            const Event& work = trace.events[index];
            overlaps.append({work.startNs, std::min(busyUntilNs, work.endNs())});
            busyUntilNs = std::max(busyUntilNs, work.endNs());
        }
    }
}

std::int64_t GpuActivity::aloneNs(const Event& work, const Lane& lane) const
{
    return work.durationNs - m_overlaps.at(lane.gpu).lengthNsIn(work.span());
}

double GpuActivity::workingNs() const
{
    constexpr std::int64_t pauseNs = 10'000'000;
    std::int64_t lengthNs = period().lengthNs();
    for (std::size_t index = 0; index < gapCount(); ++index)
        lengthNs -= std::max<std::int64_t>(0, gap(index).lengthNs() - pauseNs);
    return static_cast<double>(lengthNs);
}

std::optional<std::size_t> GpuActivity::gapAt(std::int64_t timeNs) const
{
    const auto next = std::ranges::upper_bound(m_busy, timeNs, {}, &Span::beginNs);
    if (next == m_busy.begin() || next == m_busy.end() || timeNs < std::prev(next)->endNs)
        return std::nullopt;
    return next - m_busy.begin() - 1;
}

std::int64_t GpuActivity::idleNsIn(Span span) const
{
    return m_busy.empty() ? 0 : idleNsBefore(span.endNs) - idleNsBefore(span.beginNs);
}

std::int64_t GpuActivity::idleNsBefore(std::int64_t timeNs) const
{
    timeNs = std::clamp(timeNs, period().beginNs, period().endNs);
    const auto last = std::prev(std::ranges::upper_bound(m_busy, timeNs, {}, &Span::beginNs));
    return m_idleNsBefore[static_cast<std::size_t>(last - m_busy.begin())] +
           std::max<std::int64_t>(0, timeNs - last->endNs);
}

} // namespace warpbench::trace
