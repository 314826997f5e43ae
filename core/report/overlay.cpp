#include "core/base/saturated.h"
#include "core/base/units.h"
#include "core/report/comparison.h"

#include <cmath>

namespace warpbench {
namespace {

using Series = Chart::Series;

/// Moves bars to where the later chart has their categories.
Series regrouped(Series bars, const QStringList& from, const QStringList& to)
{
    for (Chart::Point& point : bars.points)
        point.x = static_cast<double>(to.indexOf(from.value(rounded(point.x))));
    bars.points.removeIf([](const Chart::Point& point) { return point.x < 0; });
    return bars;
}

Chart overlaid(const Chart& earlier, const Chart& later)
{
    const auto isLimit = [](const Series& series) { return series.style == Series::Style::Limit; };
    const bool hasBars = !later.categories.isEmpty();
    const bool isSingle = later.series.size() - std::ranges::count_if(later.series, isLimit) == 1;
    Chart chart = later;
    chart.caption = isSingle ? "" : "before is faint";
    chart.series.clear();
    for (Series series : later.series) {
        const auto twin = std::ranges::find(earlier.series, series.name, &Series::name);
        if (!isLimit(series) && twin != earlier.series.end()) {
            Series old = hasBars ? regrouped(*twin, earlier.categories, later.categories) : *twin;
            old.isEarlier = true;
            old.name = isSingle ? "Before" : "";
            series.name = isSingle ? "After" : series.name;
            if (!old.points.isEmpty())
                chart.series << old;
        }
        if (!isLimit(series) || !hasBars)
            chart.series << series;
    }
    return chart;
}

} // namespace

QList<Chart> overlaid(const QList<Chart>& earlier, const QList<Chart>& later)
{
    QList<Chart> charts;
    for (const Chart& chart : later) {
        const auto twin = std::ranges::find(earlier, chart.title, &Chart::title);
        if (twin != earlier.end() && twin->y.label == chart.y.label && !chart.series.isEmpty())
            charts << overlaid(*twin, chart);
    }
    return charts;
}

Chart chartOf(const Histogram& histogram)
{
    Series line{histogram.countLabel, Series::Style::Measured, {}};
    for (const Histogram::Bin& bin : histogram.bins)
        line.points << Chart::Point{bin.low, bin.count};
    constexpr auto scale = Chart::Axis::Scale::Logarithmic;
    return {histogram.valueLabel,
            {},
            {},
            {histogram.valueLabel, scale},
            {histogram.countLabel, scale},
            {},
            line.points.isEmpty() ? QList<Series>() : QList{line}};
}

Chart barsOf(const QList<Change>& changes)
{
    constexpr qsizetype maxPairs = 8;
    constexpr qsizetype maxLetters = 40;
    Chart chart;
    chart.title = "Time";
    chart.isSideways = true;
    chart.series = {{"Before", Series::Style::Measured, {}, true}, {"After", Series::Style::Measured, {}}};
    double longest = 0;
    for (const Change& change : changes.mid(0, maxPairs)) {
        const auto place = static_cast<double>(chart.categories.size());
        chart.categories << elided(change.measure().label, maxLetters);
        for (const int side : {0, 1}) {
            const std::optional<Measure>& measure = side == 0 ? change.before : change.after;
            chart.series[side].points << Chart::Point{place, measure ? measure->value : 0};
            longest = std::max(longest, chart.series[side].points.back().y);
        }
    }
    const int thousands =
        std::clamp(saturated<int>(std::ceil(-std::log10(std::max(longest, 1e-9)) / 3)), 0, 2);
    chart.unit = QStringList{"s", "ms", "µs"}.at(thousands);
    chart.y.label = chart.unit;
    for (Series& series : chart.series) {
        for (Chart::Point& point : series.points)
            point.y *= std::pow(1000, thousands);
    }
    return chart;
}

} // namespace warpbench
