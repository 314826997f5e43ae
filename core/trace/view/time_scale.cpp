#include "core/trace/view/time_scale.h"

namespace warpbench::trace {
namespace {

constexpr double shortestViewNs = 50;
constexpr double foldPx = 3;

/// The first event that starts at `timeNs` or later. It is usually near, so the search widens from the front.
std::span<const Event>::iterator firstFrom(std::span<const Event> events, std::int64_t timeNs)
{
    std::size_t reach = 1;
    while (reach < events.size() && events[reach].startNs < timeNs)
        reach *= 2;
    return std::ranges::lower_bound(events.first(std::min(reach, events.size())), timeNs, {},
                                    &Event::startNs);
}

/// Judges a bar by a few of its events.
void sample(const Trace& trace, std::span<const Event> events, double lengthNs, Bar& bar)
{
    constexpr std::size_t maxSamples = 16;
    const std::size_t samples = std::min(events.size(), maxSamples);
    double sampledNs = 0;
    for (std::size_t index = 0; index < samples; ++index) {
        const Event& event = events[index * events.size() / samples];
        sampledNs += static_cast<double>(event.durationNs);
        if (event.durationNs > trace.events[bar.longest].durationNs)
            bar.longest = trace.indexOf(event);
    }
    bar.fill = std::min(1.0, sampledNs / static_cast<double>(samples) * static_cast<double>(events.size()) /
                                 lengthNs);
}

} // namespace

TimeScale TimeScale::zoomed(double factor, double x) const
{
    const double newLengthNs = std::max(lengthNs * factor, shortestViewNs);
    return {beginNs + x / widthPx * (lengthNs - newLengthNs), newLengthNs, widthPx};
}

TimeScale TimeScale::panned(double distancePx) const
{
    return {beginNs + distancePx / widthPx * lengthNs, lengthNs, widthPx};
}

TimeScale TimeScale::showing(Span span, double marginShare) const
{
    const TimeScale tight{static_cast<double>(span.beginNs),
                          std::max(1.0, static_cast<double>(span.lengthNs())), widthPx};
    return tight.zoomed(1 + 2 * marginShare, widthPx / 2);
}

TimeScale TimeScale::within(std::int64_t durationNs) const
{
    // A little room keeps the first and last events off the edges.
    const double marginNs = std::max(shortestViewNs, static_cast<double>(durationNs) / 200);
    const double wholeNs = static_cast<double>(durationNs) + 2 * marginNs;
    const double newLengthNs = std::clamp(lengthNs, shortestViewNs, wholeNs);
    return {std::clamp(beginNs + marginNs, 0.0, wholeNs - newLengthNs) - marginNs, newLengthNs, widthPx};
}

std::vector<Bar> barsOf(const Trace& trace, const Row& row, const TimeScale& scale)
{
    const double foldNs = foldPx / scale.widthPx * scale.lengthNs;
    const auto isNarrow = [foldNs](const Event& event) {
        return static_cast<double>(event.durationNs) < foldNs;
    };
    std::vector<Bar> bars;
    for (std::span<const Event> rest = trace.eventsIn(row, scale.span()); !rest.empty();) {
        const std::int64_t limitNs = rest.front().startNs + static_cast<std::int64_t>(std::ceil(foldNs));
        std::span<const Event> folded(rest.begin(), firstFrom(rest, limitNs));
        if (folded.size() > 1 && !isNarrow(folded.back()))
            folded = folded.first(folded.size() - 1);
        const std::int64_t endNs = std::max(folded.front().endNs(), folded.back().endNs());
        const double lengthNs = std::max(1.0, static_cast<double>(endNs - folded.front().startNs));
        const EventIndex first = trace.indexOf(folded.front());
        bars.push_back({scale.toX(folded.front().startNs), scale.toX(endNs), first,
                        static_cast<std::uint32_t>(folded.size()), first});
        sample(trace, folded, lengthNs, bars.back());
        rest = rest.subspan(folded.size());
    }
    return bars;
}

} // namespace warpbench::trace
