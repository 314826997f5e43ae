#include "core/bench/describe.h"
#include "core/bench/score.h"

namespace warpbench::bench {
namespace {

using device::Device;
using Style = Chart::Series::Style;

Chart::Point plotted(const Point& point, double x)
{
    return {x, point.median(), point.median() * point.spread()};
}

void addLine(Chart& chart, const QString& label, const Series& series)
{
    Chart::Series& line = chart.series.emplaceBack(Chart::Series{label, Style::Measured, {}});
    for (const Point& point : series.points)
        line.points << plotted(point, point.x);
}

/// The first series holds the bars, and the second each one's peak.
void addBar(Chart& chart, const QString& label, const Series& series, const Device& device)
{
    const auto place = static_cast<double>(chart.categories.size());
    if (chart.series.isEmpty())
        chart.series = {{"Measured", Style::Measured, {}}, {"Theoretical peak", Style::Limit, {}}};
    chart.categories << label;
    chart.series[0].points << plotted(series.points.back(), place);
    const FigureKind* figure = named(figureKinds(), series.name);
    if (const auto peak =
            figure && figure->peak.property ? device.number(figure->peak.property) : std::nullopt)
        chart.series[1].points << Chart::Point{place, *peak};
}

/// Memory bandwidth times intensity, up to where it meets the arithmetic peak.
Chart::Series roof(const QString& name, const Chart::Series& measured, std::optional<double> peakTflops,
                   std::optional<double> memoryGbs)
{
    Chart::Series line{name, Style::Limit, {}};
    if (!peakTflops || !memoryGbs)
        return line;
    const double first = measured.points.front().x;
    const double last = measured.points.back().x;
    for (const double x : {first, std::clamp(*peakTflops * 1000 / *memoryGbs, first, last), last})
        line.points << Chart::Point{x, std::min(*peakTflops, x * *memoryGbs / 1000)};
    return line;
}

void addLimits(Chart& chart, const ChartKind& kind, const Device& device)
{
    const QList<Chart::Series> measured = chart.series;
    if (const auto peak = kind.peakProperty ? device.number(kind.peakProperty) : std::nullopt) {
        const QList<Chart::Point>& points = measured.front().points;
        chart.series << Chart::Series{
            "Peak, one way", Style::Limit, {{points.front().x, *peak}, {points.back().x, *peak}}};
    }
    if (const auto cacheBytes = device.number("l2_cache_size");
        cacheBytes && kind.benchmark == QLatin1StringView("cache")) {
        const auto [lowest, highest] = std::ranges::minmax(measured.front().points, {}, &Chart::Point::y);
        chart.series << Chart::Series{
            "Size of L2", Style::Limit, {{*cacheBytes, lowest.y}, {*cacheBytes, highest.y}}};
    }
    if (kind.name != QLatin1StringView("roofline"))
        return;
    for (const Chart::Series& series : measured)
        chart.series << roof(&series == &measured.front() ? "Theoretical" : "", series,
                             device.number(series.name == "FP64" ? "peak_fp64_tflops" : "peak_fp32_tflops"),
                             device.number("peak_memory_gbs"));
}

Chart chartOf(const ChartKind& kind, const Outcome& outcome, const Device& device)
{
    Chart chart;
    QStringList units;
    for (const Series& series : outcome.series) {
        const SeriesKind* seriesKind = named(seriesKinds(), series.name);
        if (!seriesKind || seriesKind->chart != QLatin1StringView(kind.name))
            continue;
        units << seriesKind->unit.symbol;
        if (kind.xLabel)
            addLine(chart, labelFor(seriesKind->label, series), series);
        else
            addBar(chart, seriesKind->label, series, device);
    }
    units.removeDuplicates();
    chart.unit = units.join(" or ");
    chart.title = kind.title;
    chart.x = {kind.xLabel, kind.xScale};
    chart.y = {chart.unit, kind.yScale};
    if (!chart.series.isEmpty())
        addLimits(chart, kind, device);
    chart.series.removeIf([](const Chart::Series& series) { return series.points.isEmpty(); });
    return chart;
}

} // namespace

QList<Chart> chartsOf(const Outcome& outcome, const Device& device)
{
    QList<Chart> charts;
    for (const ChartKind& kind : chartKinds()) {
        if (const Chart chart = chartOf(kind, outcome, device); !chart.series.isEmpty())
            charts << chart;
    }
    return charts;
}

} // namespace warpbench::bench
