#include "core/device/concerns.h"
#include "core/device/describe.h"
#include "core/device/properties.h"
#include "core/device/reading_views.h"

namespace warpbench::device {
namespace {

Verdict verdictOn(const Survey& survey)
{
    const Device& first = survey.devices.front();
    Verdict verdict{Verdict::Tone::Neutral,
                    survey.devices.size() == 1 ? "One GPU: " + first.name()
                                               : QString("%1 GPUs").arg(survey.devices.size()),
                    QString("The driver runs programs built with CUDA %1 or older.")
                        .arg(first.text("driver_cuda_version"))};
    const auto warn = [&](const Device& device, const QString& text) {
        verdict.tone = Verdict::Tone::Open;
        verdict.headline = device.label() + " needs a look";
        verdict.reason += QString(" GPU %1: %2").arg(QString::number(device.index()), text);
    };
    for (const Device& device : survey.devices) {
        if (!device.problem().isEmpty())
            warn(device, device.problem());
        if (const Throttle causes = Distress::in(survey.readingsOf(device.index())).causes;
            causes.slowsWork())
            warn(device, QString("It was slowed by %1.").arg(causes.causes()));
        for (const Notice& concern : concernsAbout(device, device)) {
            if (concern.isWarning)
                warn(device, concern.text);
        }
    }
    if (!survey.unresponsive.isEmpty()) {
        verdict.tone = Verdict::Tone::Open;
        verdict.headline = "A GPU does not answer";
        verdict.reason = survey.unresponsive.join(' ') + ' ' + verdict.reason;
    }
    return verdict;
}

Topic readingTopic(const Device& device, const QList<Reading>& readings)
{
    Topic topic{QString("GPU %1 · Readings").arg(device.index())};
    for (const Gauge gauge : allGauges)
        topic.charts.emplaceBack(gaugeChart(gauge, readings, readings.front().time)).caption.clear();
    return topic;
}

/// Of the first GPU, the environment names a few already.
QList<Trait> propertyTraits(const Device& device, bool isFirst)
{
    const QStringList named{"name", "compute_capability", "driver_version", "driver_cuda_version",
                            "kernels_cuda"};
    QList<Trait> traits;
    for (const Property& property : knownProperties()) {
        if (device.properties.contains(property.key) && !(isFirst && named.contains(property.key)))
            traits << Trait{QString("GPU %1").arg(device.index()), property.label, textOf(property, device),
                            numberIn(device.properties[property.key])};
    }
    return traits;
}

} // namespace

Digest digest(const Run& run)
{
    const Survey survey = Survey::of(run);
    Digest digest;
    Description& description = digest.description = describe(run);
    description.verdict = verdictOn(survey);
    description.sections.removeLast(); // It is about the run, as the traits are.
    for (Section& section : description.sections)
        section.facts.removeIf(
            [](const Fact& fact) { return fact.value.isEmpty() || fact.value == "Not reported"; });
    if (survey.devices.size() == 1)
        description.figures = headlineFigures(survey.devices.front());
    digest.method =
        "Properties are as the CUDA driver and NVML report them, and those that they do not report are "
        "left out. Peaks are worked out from the rated clock, not measured.";
    digest.traits = machineTraits(run);
    for (const Device& device : survey.devices) {
        if (const QList<Reading> readings = survey.readingsOf(device.index()); readings.size() > 1)
            description.topics << readingTopic(device, readings);
        digest.traits << propertyTraits(device, &device == &survey.devices.front());
    }
    return digest;
}

QList<Trait> machineTraits(const Run& run, const Device& device)
{
    QList<Trait> traits = warpbench::machineTraits(run);
    for (const char* key : {"gpus_in_machine", "memory_bytes", "multiprocessors", "clock_rate_khz",
                            "application_graphics_clock_mhz", "memory_clock_rate_khz", "power_limit_watts",
                            "pcie_generation_max", "pcie_width_max", "ecc_enabled", "mig_mode",
                            "display_active", "vbios_version", "uuid"}) {
        const Property& property = *std::ranges::find(knownProperties(), key, &Property::key);
        if (const QString text = textOf(property, device); device.properties.contains(key) && !text.isEmpty())
            traits << Trait{Trait::machine, property.label, text, device.number(key)};
    }
    return traits;
}

} // namespace warpbench::device
