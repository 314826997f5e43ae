#include "core/base/units.h"
#include "core/trace/analysis/summary.h"
#include "core/trace/describe.h"
#include "core/trace/selection.h"

#include <cmath>
#include <numeric>

namespace warpbench::trace {
namespace {

using Scale = Chart::Axis::Scale;
using Style = Chart::Series::Style;

constexpr int columnCount = 800;

struct Unit {
    QString name;
    double size = 1;
};

/// The largest unit that leaves `value` at 1 or more.
Unit unitFor(double value, double step, const QStringList& names)
{
    Unit unit{names.front()};
    for (qsizetype next = 1; next < names.size() && value >= unit.size * step; ++next)
        unit = {names[next], unit.size * step};
    return unit;
}

Unit timeUnitFor(double timeNs)
{
    return unitFor(timeNs, 1000, {"ns", "µs", "ms", "s"});
}

/// In the timeline's own unit, so that a moment can be found there.
Chart::Axis timeAxis()
{
    return {"Time (ms)", Scale::Extent};
}

double toMs(std::int64_t timeNs)
{
    return static_cast<double>(timeNs) / 1e6;
}

Chart histogramOf(std::vector<double> durations, const Unit& unit)
{
    constexpr int maxBins = 48;
    const auto [lowest, highest] = std::ranges::minmax(durations);
    const bool isLogarithmic = lowest > 0 && highest > 20 * lowest;
    const auto along = [&](double value) { return isLogarithmic ? std::log(value) : value; };
    const int bins = std::clamp(static_cast<int>(2 * std::sqrt(durations.size())), 8, maxBins);
    const double binWidth = std::max(along(highest) - along(lowest), isLogarithmic ? 0.0 : bins) / bins;

    Chart::Series series{"Count", Style::Steps, {}};
    for (int bin = 0; bin <= bins; ++bin) {
        const double edge = along(lowest) + bin * binWidth;
        series.points << Chart::Point{(isLogarithmic ? std::exp(edge) : edge) / unit.size};
    }
    for (const double duration : durations)
        ++series.points[std::min(bins - 1, static_cast<int>((along(duration) - along(lowest)) / binWidth))].y;

    const auto middle = durations.begin() + std::ssize(durations) / 2;
    std::ranges::nth_element(durations, middle);
    const double mean =
        std::reduce(durations.begin(), durations.end()) / static_cast<double>(durations.size());
    return {
        "Durations", QString("median %1, mean %2").arg(formatNanoseconds(*middle), formatNanoseconds(mean)),
        "",          {"Duration (" + unit.name + ')', isLogarithmic ? Scale::Logarithmic : Scale::Extent},
        {"Count"},   {},
        {series}};
}

/// Keeps the shortest and the longest in each column, so that no spike is lost.
Chart overTime(const Trace& trace, std::span<const EventIndex> events, const Unit& unit)
{
    const std::int64_t firstNs = trace.events[events.front()].startNs;
    const std::int64_t columnNs = (trace.events[events.back()].startNs - firstNs) / columnCount + 1;
    const auto columnOf = [&](EventIndex event) {
        return (trace.events[event].startNs - firstNs) / columnNs;
    };
    const auto durationOf = [&](EventIndex event) {
        return static_cast<double>(trace.events[event].durationNs);
    };
    Chart::Series series{"Duration", Style::Dots, {}};
    for (auto begin = events.begin(); begin != events.end();) {
        const auto end = std::ranges::upper_bound(begin, events.end(), columnOf(*begin), {}, columnOf);
        const auto [shortest, longest] = std::ranges::minmax(std::span(begin, end), {}, durationOf);
        for (const EventIndex event : {shortest, longest})
            series.points << Chart::Point{toMs(trace.events[event].startNs), durationOf(event) / unit.size};
        begin = end;
    }
    const auto [low, high] = std::ranges::minmax(series.points, {}, &Chart::Point::y);
    return {"Over time",
            formatCount(events.size(), "event", "events"),
            unit.name,
            timeAxis(),
            {"Duration (" + unit.name + ')',
             low.y > 0 && high.y > 20 * low.y ? Scale::Logarithmic : Scale::Linear},
            {},
            {series}};
}

} // namespace

QList<Chart> timingCharts(const Trace& trace, Span span, Kind kind, const QString& name)
{
    std::vector<bool> isWanted;
    isWanted.reserve(trace.actions.size());
    for (const Action& action : trace.actions)
        isWanted.push_back(action.kind == kind && toQString(trace.texts[action.name]) == name);
    const std::vector<EventIndex> events =
        inTimeOrder(trace, span, {}, [&](const Event& event) { return isWanted[event.action]; });
    if (events.empty())
        return {{"Durations", "Nothing to show", {}, {}, {}, {}, {}},
                {"Over time", "Nothing to show", {}, {}, {}, {}, {}}};

    std::vector<double> durations;
    durations.reserve(events.size());
    for (const EventIndex event : events)
        durations.push_back(static_cast<double>(trace.events[event].durationNs));
    const Unit unit =
        timeUnitFor(std::reduce(durations.begin(), durations.end()) / static_cast<double>(durations.size()));
    return {histogramOf(std::move(durations), unit), overTime(trace, events, unit)};
}

Chart memoryChart(const Trace& trace, Span span)
{
    const MemoryUse use(trace.memory);
    if (use.isEmpty())
        return {"GPU memory in use", "This trace has no allocations", {}, {}, {}, {}, {}};
    const auto peak = static_cast<double>(use.peakIn(span));
    const Unit unit = unitFor(peak, 1024, {"B", "KiB", "MiB", "GiB"});
    const std::int64_t columnNs = span.lengthNs() / columnCount + 1;
    Chart::Series series{"In use", Style::Steps, {}};
    for (std::int64_t timeNs = span.beginNs; timeNs <= span.endNs; timeNs += columnNs)
        series.points << Chart::Point{
            toMs(timeNs), static_cast<double>(use.peakIn({timeNs, timeNs + columnNs - 1})) / unit.size};
    return {"GPU memory in use",
            "at most " + formatByteSum(peak),
            unit.name,
            timeAxis(),
            {unit.name},
            {},
            {series}};
}

} // namespace warpbench::trace
