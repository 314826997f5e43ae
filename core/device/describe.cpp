#include "core/device/describe.h"

#include "core/device/links.h"
#include "core/device/properties.h"
#include "core/device/reading_views.h"

namespace warpbench::device {
namespace {

constexpr const char* unknown = "Unknown";

QString quantity(const Device& device, const char* key, const QString& unit, double scale = 1)
{
    const std::optional<double> value = device.number(key);
    return value ? formatNumber(*value / scale, unit) : unknown;
}

QString whole(const Device& device, const char* key)
{
    return formatCount(device.number(key).value_or(0));
}

Figure linkFigure(const Device& device)
{
    if (device.flag("integrated"))
        return {"PCIe link", "None", "it shares the host's memory"};
    if (!device.number("pcie_generation_max") || !device.number("pcie_width_max"))
        return {"PCIe link", unknown, "not reported"};
    return {"PCIe link",
            QString("Gen %1 ×%2").arg(whole(device, "pcie_generation_max"), whole(device, "pcie_width_max")),
            device.number("pcie_generation_of_card") > device.number("pcie_generation_max")
                ? "in this slot. The card has Gen " + whole(device, "pcie_generation_of_card")
                : "at its fastest"};
}

Section nvLinkSection(const Device& device)
{
    Section section{"NVLink"};
    for (const NvLink& link : nvLinksOf(device)) {
        const QString remote = link.remote == NvLink::toSwitch ? "a switch" : link.remote;
        section.facts << Fact{
            QString("Link %1").arg(link.number),
            joinedParts({link.isUp ? "Up" : "Down", remote.isEmpty() ? "" : "to " + remote,
                         link.errors ? formatCount(rounded<qint64>(*link.errors), "error", "errors") : ""},
                        ", ")};
    }
    return section;
}

Section stateSection(const Reading& reading)
{
    Section section{"At " + formatMoment(reading.time)};
    for (const Gauge gauge : allGauges)
        section.facts << gaugeFact(gauge, reading);
    section.facts << stateFacts(reading);
    for (const Process& process : reading.processes.value_or(QList<Process>())) {
        const QString memory =
            process.memoryBytes ? ", " + formatBytes(saturated<std::uint64_t>(*process.memoryBytes)) : "";
        section.facts << Fact{"Process", process.label().simplified() + memory};
    }
    return section;
}

} // namespace

QString subtitleOf(const Device& device)
{
    const QString driver = ("driver " + device.text("driver_version")).trimmed();
    return joinedParts({device.text("architecture"),
                        "compute capability " + device.text("compute_capability"),
                        driver + " for CUDA " + device.text("driver_cuda_version")},
                       " · ");
}

QList<Figure> headlineFigures(const Device& device)
{
    const QString cores = device.number("cuda_cores") ? whole(device, "cuda_cores") + " CUDA cores" : "";
    return {{"Memory", formatBytes(saturated<std::uint64_t>(device.number("memory_bytes").value_or(0))),
             device.flag("ecc_enabled") ? "for CUDA, with ECC" : "for CUDA"},
            {"Multiprocessors", whole(device, "multiprocessors"), cores},
            {"Peak bandwidth", quantity(device, "peak_memory_gbs", "GB/s"),
             device.number("global_memory_bus_width") ? whole(device, "global_memory_bus_width") + "-bit bus"
                                                      : "not reported"},
            {"Peak FP32", quantity(device, "peak_fp32_tflops", "TFLOPS"),
             "at " + quantity(device, "clock_rate_khz", "MHz", 1000)},
            linkFigure(device)};
}

QList<Section> deviceSections(const Survey& survey, const Device& device, bool wantsAll)
{
    constexpr qsizetype mainGroups = 3;
    QList<Section> sections = propertySections(device).mid(0, wantsAll ? -1 : mainGroups);
    if (sections.isEmpty())
        return sections;
    if (!device.problem().isEmpty())
        sections.front().facts << Fact{"Warpbench's kernels", "Cannot run. " + device.problem()};
    if (const QList<Reading> readings = survey.readingsOf(device.index()); !readings.isEmpty())
        sections.insert(std::min(mainGroups, sections.size()), stateSection(readings.back()));
    if (wantsAll && device.properties.contains("nvlinks"))
        sections << nvLinkSection(device);
    for (Section& section : sections)
        section.title = QString("GPU %1 · %2").arg(QString::number(device.index()), section.title);
    return sections;
}

Description describe(const Run& run)
{
    const Survey survey = Survey::of(run);
    Description description;
    description.title = run.name;
    description.subtitle = subtitleOf(survey.devices.front());
    description.notices = run.notices;
    for (const Device& device : survey.devices)
        description.sections << deviceSections(survey, device, true);
    description.sections << Section{"Run", QList<Fact>{{"Started", formatMoment(run.started)}} +
                                               environmentFacts(run)};
    return description;
}

} // namespace warpbench::device
