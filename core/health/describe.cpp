#include "core/health/describe.h"

#include "core/base/saturated.h"
#include "core/base/units.h"
#include "core/device/describe.h"
#include "core/device/reading_views.h"
#include "core/health/findings.h"

namespace warpbench::health {
namespace {

using device::Metric;
using device::Reading;

QString bytesText(qint64 sizeBytes)
{
    return formatBytes(static_cast<std::uint64_t>(sizeBytes));
}

Figure highest(const QString& label, Metric metric, const QString& unit, const QList<Reading>& readings)
{
    const std::optional<double> most = device::highestOf(metric, readings);
    return {label, most ? QString("%1 %2").arg(rounded(*most)).arg(unit) : "Unknown",
            most ? "at its highest" : "not reported"};
}

QList<Figure> figures(const Findings& findings, const device::Survey& survey)
{
    qint64 checkedBytes = 0;
    for (const Check& check : findings.checks)
        checkedBytes += check.checkedBytes;
    const auto memoryBytes = saturated<qint64>(survey.devices.front().number("memory_bytes").value_or(0));
    return {{"Wrong words", formatCount(findings.wrongWords()), "in " + bytesText(checkedBytes) + " checked"},
            {"Memory tested", bytesText(findings.testedBytes), "of " + bytesText(memoryBytes)},
            {"Stress", formatSeconds(findings.stressSeconds), "at full load"},
            highest("GPU temperature", Metric::Temperature, "°C", survey.readings),
            highest("Power", Metric::Power, "W", survey.readings)};
}

Table checkTable(const Findings& findings)
{
    Table table{"Checks", {{"Check"}, {"Part"}, {"Result"}, {"Rounds", true}, {"Checked", true}}};
    for (const Check& check : findings.checks) {
        QString result = check.checkedBytes > 0 ? "Right" : "Not reached";
        if (check.wrongWords > 0)
            result = QString("%1 wrong, one at 0x%2, in bits 0x%3")
                         .arg(formatCount(check.wrongWords), QString::number(check.someAddress, 16),
                              QString::number(check.flippedBits, 16));
        table.rows << Table::Row{{check.name, check.isOfMemory ? "Memory pattern" : "Stress", result,
                                  formatCount(check.rounds), bytesText(check.checkedBytes)}};
    }
    return table;
}

/// What a vendor asks for, whether or not anything is wrong.
Section cardSection(const Findings& findings, const device::Survey& survey)
{
    static const QString unknown = "Not reported";
    const device::Device& card = survey.devices.front();
    const QList<Reading>& readings = survey.readings;
    const auto known = [](const QString& text) { return text.isEmpty() ? unknown : text; };
    const auto growth = [&](Metric counter) {
        return device::highestOf(counter, readings) ? formatCount(growthOf(counter, readings)) : unknown;
    };
    const std::optional<double> memoryHeat = device::highestOf(Metric::MemoryTemperature, readings);
    device::Throttle throttle;
    for (device::ThrottleFilter filter; const Reading& reading : readings)
        throttle.bits |= filter.lasting(reading.throttle.value_or(device::Throttle())).bits;
    const bool knowsThrottle =
        std::ranges::any_of(readings, [](const Reading& one) { return one.throttle.has_value(); });
    const QString causes = throttle.slowsWork() ? throttle.causes() : "nothing";
    QStringList xids;
    for (const int xid : findings.xids)
        xids << QString::number(xid);
    return {
        "The card",
        {{"Device", card.label()},
         {"PCI address", known(card.text("pci_address"))},
         {"Serial number", known(card.text("serial_number"))},
         {"Highest memory temperature", memoryHeat ? QString("%1 °C").arg(rounded(*memoryHeat)) : unknown},
         {"Clock held back by", knowsThrottle ? causes : unknown},
         {"New corrected ECC errors", growth(Metric::EccCorrected)},
         {"New uncorrected ECC errors", growth(Metric::EccUncorrected)},
         {"New PCIe replays", growth(Metric::PcieReplays)},
         {"Xid errors", xids.isEmpty() ? "None reported" : xids.join(", ")}}};
}

} // namespace

QList<Chart> sensorCharts(const QList<Reading>& readings)
{
    using device::Gauge;
    const bool isOneGpu =
        std::ranges::count(readings, readings.value(0).gpu, &Reading::gpu) == readings.size();
    QList<Chart> charts;
    for (const Gauge gauge : {Gauge::Temperature, Gauge::Power, Gauge::Clocks})
        charts << (isOneGpu ? device::gaugeChart : device::gaugeRangeChart)(gauge, readings,
                                                                            readings.value(0).time);
    return charts;
}

QList<Chart> finishedSensorCharts(const QList<Reading>& readings)
{
    QList<Chart> charts = sensorCharts(readings);
    for (Chart& chart : charts) {
        if (!chart.series.isEmpty())
            chart.caption.clear();
    }
    return charts;
}

Description describe(const Run& run)
{
    const Findings findings = Findings::fromJson(run.result);
    const device::Survey survey = device::Survey::fromJson(run.bulk);
    Description description;
    description.title = run.name;
    description.subtitle =
        survey.devices.isEmpty() ? "No GPU could be opened" : device::subtitleOf(survey.devices.front());
    description.verdict = findings.verdict();
    description.notices = run.notices;
    Section about{"Run", {{"Started", formatMoment(run.started)}, {"Time", formatSeconds(run.seconds)}}};
    if (!survey.devices.isEmpty()) {
        description.subtitle += " · " + formatMoment(run.started);
        description.figures = figures(findings, survey);
        description.topics << Topic{
            "Test",
            "Patterns are written through the free memory, read back, inverted and read again. Then every "
            "kind of arithmetic runs at full load, and its output is compared with the CPU's, bit for bit.",
            {},
            checkTable(findings),
            finishedSensorCharts(survey.readings)};
        Table card = toTable(cardSection(findings, survey));
        card.columns = {{"Item"}, {"Value"}};
        description.topics << Topic{card.title, {}, {}, card};
    }
    about.facts << environmentFacts(run);
    description.sections << about;
    return description;
}

} // namespace warpbench::health
