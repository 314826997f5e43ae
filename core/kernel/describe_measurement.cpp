#include "core/base/statistics.h"
#include "core/kernel/describe.h"

#include <cmath>

namespace warpbench::kernel {
namespace {

using Tone = Verdict::Tone;
using Style = Chart::Series::Style;

QString timeText(const QList<double>& samples)
{
    return samples.isEmpty() ? "–" : formatMilliseconds(medianOf(samples));
}

Figure timeFigure(const QString& label, const QList<double>& samples)
{
    return {label, timeText(samples),
            samples.size() < 2 ? "one sample" : "±" + formatPercent(spreadOf(samples))};
}

Verdict verdictOnReplay(const Measurement& replay)
{
    if (!replay.isRight())
        return {Tone::Bad, "Not verified", replay.failure + replay.wrongness};
    if (replay.checkedAgainst.isEmpty() || !replay.unchecked.isEmpty())
        return {Tone::Open, "Ran, but not verified", replay.unchecked};
    const double error = replay.largestError.value_or(0);
    return {Tone::Good, "Verified" + (replay.coldMs.isEmpty() ? "" : ", in " + timeText(replay.coldMs)),
            error > 0 ? QString("The kernel does not repeat bit for bit, as happens with atomics. The replay "
                                "gives the recorded output within %1.")
                            .arg(error, 0, 'g', 2)
                      : "The replay gives the recorded output, bit for bit."};
}

Verdict verdictOn(const Lab& lab)
{
    const Measurement& release = lab.release;
    if (lab.hasSanitizerErrors())
        return {Tone::Bad, "The sanitizer found errors", "Its report is below, with the lines."};
    if (lab.isReplay())
        return verdictOnReplay(release);
    if (!release.failure.isEmpty())
        return {Tone::Bad, "Failed", release.failure};
    if (!release.wrongness.isEmpty())
        return {Tone::Bad, "Wrong", release.wrongness};

    const QString time = release.coldMs.isEmpty() ? "" : ", in " + timeText(release.coldMs);
    const QString bounds =
        lab.sanitizer.isEmpty() ? "No out-of-bounds write was found." : "The sanitizer found no error.";
    if (!release.unchecked.isEmpty())
        return {Tone::Open,
                "Ran" + time + (release.checkedAgainst.isEmpty() ? ", unchecked" : ", partly checked"),
                release.unchecked};
    if (release.checkedAgainst.isEmpty())
        return {
            Tone::Open, "Ran" + time + ", unchecked",
            bounds +
                " Its results were not checked: name a reference kernel, or add a '// lab: expect' line."};
    const double error = release.largestError.value_or(0);
    return {Tone::Good, "Right" + time,
            QString("Its results match %1%2. ")
                    .arg(release.checkedAgainst,
                         error > 0 ? QString(" within %1").arg(error, 0, 'g', 2) : " exactly") +
                bounds};
}

Figure rateFigure(const QString& label, double rate, const QString& unit, std::optional<double> peak)
{
    return {label, formatNumber(rate, unit),
            peak ? formatPercent(rate / *peak) + " of peak" : "no peak is known"};
}

/// The roof is the memory's peak times the operations for each byte, up to the peak of the arithmetic.
Topic rooflineOf(double intensity, double teraflops, double peakGbs, double peakTeraflops)
{
    const double bend = peakTeraflops * 1000 / peakGbs;
    const double roof = std::min(peakTeraflops, intensity * peakGbs / 1000);
    const double first = std::min(intensity, bend) / 8;
    Chart chart;
    chart.title = "Roofline";
    chart.unit = "TFLOPS";
    chart.x = {"Operations for each byte", Chart::Axis::Scale::Doubling};
    chart.y = {chart.unit, Chart::Axis::Scale::Logarithmic};
    chart.series = {{"This kernel", Style::Measured, {{intensity, teraflops}}},
                    {"The card's peak",
                     Style::Limit,
                     {{first, first * peakGbs / 1000},
                      {bend, peakTeraflops},
                      {std::max(intensity, bend) * 8, peakTeraflops}}}};
    return {chart.title,
            QString("At %1 operations for each byte, %2 bounds it at %3. It reaches %4 of that.")
                .arg(formatNumber(intensity), intensity < bend ? "memory" : "arithmetic",
                     formatNumber(roof, "TFLOPS"), formatPercent(teraflops / roof)),
            {},
            {},
            {chart}};
}

void addRates(Description& description, const Lab& lab, double seconds)
{
    const Measurement& release = lab.release;
    const std::optional<double> peakGbs = lab.device.number("peak_memory_gbs");
    const std::optional<double> peakTeraflops = lab.device.number(qPrintable(release.operationsPeak));
    const double gbs = release.bytes.value_or(0) / seconds / 1e9;
    const double teraflops = release.operations.value_or(0) / seconds / 1e12;
    if (gbs > 0)
        description.figures << rateFigure("Memory", gbs, "GB/s", peakGbs);
    if (teraflops > 0)
        description.figures << rateFigure("Arithmetic", teraflops, "TFLOPS", peakTeraflops);
    if (gbs > 0 && teraflops > 0 && peakGbs && peakTeraflops)
        description.topics << rooflineOf(1000 * teraflops / gbs, teraflops, *peakGbs, *peakTeraflops);
}

Table::Row rowOf(const QString& name, const Measurement& measurement, const Resources& kernel)
{
    QString result = measurement.isChecked() ? "Right" : "Unchecked";
    if (!measurement.isRight())
        result = measurement.failure.isEmpty() ? "Wrong" : "Failed";
    return {{name, timeText(measurement.coldMs), timeText(measurement.hotMs),
             QString::number(kernel.registers), formatByteSum(kernel.localBytes), result},
            std::nullopt,
            measurement.isRight() ? Tone::Neutral : Tone::Bad};
}

Topic timeTopic(const Lab& lab)
{
    Topic topic{
        "Time",
        elided(kernelNameOf(lab.release.kernel), 60) + " ran as " + lab.release.launch +
            ". A cold launch has fresh buffers and an empty L2 cache. Hot launches run back to back."};
    topic.table = {
        topic.title,
        {{"Build"}, {"Cold", true}, {"Hot", true}, {"Registers", true}, {"Local", true}, {"Result"}}};
    topic.table.rows << rowOf(lab.isReplay() ? "Original" : "Release", lab.release, lab.resources());
    if (lab.original.timeMs())
        topic.table.rows << rowOf("Original", lab.original, lab.origin.resources);
    if (!lab.debugBuild.architecture.isEmpty())
        topic.table.rows << rowOf("Debug (-G)", lab.debug, lab.debugBuild.resourcesOf(lab.debug.kernel));
    if (!lab.debug.isRight())
        topic.notices << Notice{true, "With -G: " + lab.debug.failure + lab.debug.wrongness};
    return topic;
}

} // namespace

void describeMeasurement(Description& description, const Lab& lab)
{
    const Measurement& release = lab.release;
    description.verdict = verdictOn(lab);
    for (const QString& remark : release.remarks)
        description.notices << Notice{true, remark};
    const std::optional<double> timeMs = release.timeMs();
    if (!timeMs)
        return;
    description.figures << timeFigure("Cold", release.coldMs);
    if (!release.hotMs.isEmpty())
        description.figures << timeFigure("Hot", release.hotMs);
    if (release.counters.wereAskedFor())
        describeCounters(description, lab);
    description.topics << timeTopic(lab);
    addRates(description, lab, *timeMs / 1000);
}

} // namespace warpbench::kernel
