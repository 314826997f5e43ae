#include "core/device/reading_views.h"

#include "core/base/saturated.h"
#include "core/base/units.h"

#include <cmath>

namespace warpbench::device {
namespace {

constexpr const char* notReported = "Not reported";

struct Line {
    Metric metric;
    const char* name;
};

struct GaugeStyle {
    const char* title;
    const char* unit;
    double scale;
    double atLeast;
    Line main;
    Line other;
    bool isOtherALimit = false;
};

/// In the order of Gauge.
constexpr std::array gaugeStyles{
    GaugeStyle{"Utilisation", "%", 1, 100, {Metric::Utilisation, "GPU"}, {Metric::MemoryActivity, "Memory"}},
    GaugeStyle{
        "Memory", "GiB", 0x1p30, 0, {Metric::MemoryUsed, "Used"}, {Metric::MemoryTotal, "Total"}, true},
    GaugeStyle{"Clocks", "MHz", 1, 0, {Metric::Clock, "GPU"}, {Metric::MemoryClock, "Memory"}},
    GaugeStyle{"Power", "W", 1, 0, {Metric::Power, "Draw"}, {Metric::PowerLimit, "Limit"}, true},
    GaugeStyle{
        "Temperature", "°C", 1, 90, {Metric::Temperature, "GPU"}, {Metric::MemoryTemperature, "Memory"}},
    GaugeStyle{"PCIe traffic", "GB/s", 1e9, 1, {Metric::PcieReceived, "In"}, {Metric::PcieSent, "Out"}},
};

const GaugeStyle& styleOf(Gauge gauge)
{
    return gaugeStyles.at(static_cast<std::size_t>(gauge));
}

QString whole(double value)
{
    return formatCount(std::llround(std::max(0.0, value)));
}

QString valueText(Gauge gauge, double value)
{
    if (gauge == Gauge::Memory)
        return formatBytes(saturated<std::uint64_t>(value));
    if (gauge == Gauge::Pcie)
        return value >= 1e9 ? formatNumber(value / 1e9, "GB/s") : whole(value / 1e6) + " MB/s";
    return whole(value) + (gauge == Gauge::Utilisation ? "" : " ") + styleOf(gauge).unit;
}

/// The line breaks where a reading lacks the value, and where readings were not taken for a while.
QList<Chart::Point> trace(Metric metric, double scale, const QList<Reading>& readings,
                          const QDateTime& origin)
{
    const auto secondsAt = [&](qsizetype index) {
        return static_cast<double>(origin.msecsTo(readings[index].time)) / 1000;
    };
    QList<Chart::Point> points;
    bool hasValue = false;
    for (qsizetype index = 0; index < readings.size(); ++index) {
        const double seconds = secondsAt(index);
        if (index >= 2 &&
            seconds - secondsAt(index - 1) > 2 + 3 * (secondsAt(index - 1) - secondsAt(index - 2)))
            points << Chart::Point{(seconds + secondsAt(index - 1)) / 2, NAN};
        points << Chart::Point{seconds, readings[index][metric].value_or(NAN) / scale};
        hasValue = hasValue || readings[index][metric];
    }
    return hasValue ? points : QList<Chart::Point>();
}

QString throttleText(const std::optional<Throttle>& throttle)
{
    if (!throttle)
        return notReported;
    // An idle card names the limits that it would meet.
    const bool isIdle = (throttle->bits & Throttle::idle) != 0;
    if (throttle->only(isIdle ? ~Throttle::byDesign : ~Throttle::reliability).slowsWork())
        return "Slowed by " + throttle->causes();
    return isIdle ? "None, idle" : "None";
}

/// Fills `pattern` with whole numbers, unless the GPU does not report them all.
QString filled(QString pattern, const Reading& reading, std::initializer_list<Metric> metrics)
{
    for (const Metric metric : metrics) {
        const std::optional<double> value = reading[metric];
        if (!value)
            return notReported;
        pattern = pattern.arg(whole(*value));
    }
    return pattern;
}

} // namespace

Chart gaugeChart(Gauge gauge, const QList<Reading>& readings, const QDateTime& origin)
{
    using Style = Chart::Series::Style;
    const GaugeStyle& style = styleOf(gauge);
    Chart chart;
    chart.title = style.title;
    chart.caption = readings.isEmpty() ? "No readings" : gaugeFact(gauge, readings.back()).value;
    chart.unit = style.unit;
    chart.x.scale = Chart::Axis::Scale::Time;
    chart.y = {style.unit, Chart::Axis::Scale::Linear, style.atLeast};
    chart.series = {{style.main.name, Style::Trace, trace(style.main.metric, style.scale, readings, origin)},
                    {style.other.name, style.isOtherALimit ? Style::Limit : Style::Trace,
                     trace(style.other.metric, style.scale, readings, origin)}};
    if (style.isOtherALimit && chart.series.front().points.isEmpty())
        chart.series.clear();
    chart.series.removeIf([](const Chart::Series& series) { return series.points.isEmpty(); });
    return chart;
}

Chart gaugeRangeChart(Gauge gauge, const QList<Reading>& readings, const QDateTime& origin)
{
    const GaugeStyle& style = styleOf(gauge);
    Chart chart = gaugeChart(gauge, {}, origin);
    QMap<int, double> latest;
    QList<Chart::Point> highest;
    QList<Chart::Point> lowest;
    for (const Reading& reading : readings) {
        const std::optional<double> value = reading[style.main.metric];
        if (!value)
            continue;
        latest[reading.gpu] = *value;
        const double seconds = static_cast<double>(origin.msecsTo(reading.time)) / 1000;
        const auto [low, high] = std::ranges::minmax(latest);
        highest << Chart::Point{seconds, high / style.scale};
        lowest << Chart::Point{seconds, low / style.scale};
        chart.caption = valueText(gauge, low) + " to " + valueText(gauge, high);
    }
    if (!highest.isEmpty())
        chart.series = {{"Highest GPU", Chart::Series::Style::Trace, highest},
                        {"Lowest GPU", Chart::Series::Style::Trace, lowest}};
    return chart;
}

Fact gaugeFact(Gauge gauge, const Reading& reading)
{
    const GaugeStyle& style = styleOf(gauge);
    const std::optional<double> main = reading[style.main.metric];
    const std::optional<double> other = reading[style.other.metric];
    if (!main || !other)
        return {style.title, main ? valueText(gauge, *main) : notReported};
    QString pattern = style.isOtherALimit ? "%1 of %2" : "%1, memory %2";
    if (gauge == Gauge::Pcie)
        pattern = "%1 in, %2 out";
    return {style.title, pattern.arg(valueText(gauge, *main), valueText(gauge, *other))};
}

QList<Fact> stateFacts(const Reading& reading)
{
    return {
        {"Throttling", throttleText(reading.throttle)},
        {"ECC errors",
         filled("%1 corrected, %2 uncorrected", reading, {Metric::EccCorrected, Metric::EccUncorrected})},
        {"PCIe link now", filled("Generation %1 ×%2", reading, {Metric::PcieGeneration, Metric::PcieWidth})},
        {"Performance state", filled("P%1", reading, {Metric::PerformanceState})},
        {"Fan", filled("%1%", reading, {Metric::Fan})}};
}

Table processTable(const Reading& reading)
{
    Table table{"Processes", {{"Process"}, {"Type"}, {"PID", true}, {"Memory", true}}};
    for (const Process& process : reading.processes.value_or(QList<Process>()))
        table.rows << Table::Row{
            {process.name.isEmpty() ? notReported : process.name.simplified(),
             process.isCompute ? "Compute" : "Graphics", QString::number(process.pid),
             process.memoryBytes ? valueText(Gauge::Memory, *process.memoryBytes) : notReported}};
    return table;
}

} // namespace warpbench::device
