#include "core/align/device_selector.h"

#include "core/base/process_limits.h"
#include "core/base/units.h"
#include "core/genome/seed/cpu_matcher.h"

#include <cmath>

namespace warpbench::align {

using namespace genome;

bool tryGpu(const DeviceChoice& device, const JobContext& context, const std::function<void()>& step)
try {
    step();
    return true;
} catch (const Error& error) {
    if (device.kind != DeviceChoice::Kind::Auto)
        throw Error(error.code(), error.message(),
                    (error.advice() + " The job can also run on the CPU.").trimmed());
    context.notify({false, "Using the CPU. " + error.message()});
    return false;
}

void startGpu(const DeviceChoice& device, bool cpuWouldWin, const GpuDriver& driver,
              const JobContext& context, PhaseLog& log, const std::function<void()>& open)
{
    if (device.kind == DeviceChoice::Kind::Cpu)
        return;
    tryGpu(device, context, [&] {
        driver.require();
        if (device.kind == DeviceChoice::Kind::Auto && cpuWouldWin)
            context.notify(
                {false, "Using the CPU: it finishes an input this small before a GPU has started."});
        else
            log.measure("Start the GPU", open);
    });
}

DeviceInfo joined(const std::vector<DeviceInfo>& devices)
{
    DeviceInfo all = devices.front();
    QStringList names;
    for (const DeviceInfo& device : devices) {
        names << device.name;
        all.peakGpuBytes = std::max(all.peakGpuBytes, device.peakGpuBytes);
    }
    const bool areAlike = names.size() > 1 && names.count(all.name) == names.size();
    all.name = areAlike ? QString("%1 × %2").arg(QString::number(names.size()), all.name) : names.join(", ");
    return all;
}

void DeviceSelector::start(bool cpuWouldWin)
{
    startGpu(m_device, cpuWouldWin, m_gpu, m_context, m_log,
             [this] { m_backend = m_gpu.open(m_device.gpuIndex, m_settings.gpuMemoryBytes); });
}

std::unique_ptr<ReferenceSearch> DeviceSelector::index(const Reference& reference)
{
    std::unique_ptr<ReferenceSearch> search;
    const auto begin = [&](std::unique_ptr<Matcher> matcher) {
        search = std::make_unique<ReferenceSearch>(std::move(matcher), reference, m_settings.match, m_context,
                                                   m_log, ReferenceSearch::Limits());
    };
    if (m_backend.matcher && !tryGpu(m_device, m_context, [&] { begin(std::move(m_backend.matcher)); }))
        m_backend = {};
    if (const MemoryPlan plan{usableMemoryBytes()}; !search)
        begin(makeCpuMatcher(cpuSearchLimits(plan.totalBytes),
                             plan.cpuIndexBytes(reference.records.starts.back())));

    constexpr std::size_t manyPages = 50;
    if (const std::size_t pages = search->pageCount(); pages > 1)
        m_context.notify(
            {pages >= manyPages,
             QString("The reference is too large for one index %2, so it is searched in %1 pages. That takes "
                     "longer, and gives the same result.")
                 .arg(formatCount(pages), search->deviceInfo().isGpu ? "on the GPU" : "in memory")});
    return search;
}

QList<DeviceChoice> devicesFor(const DeviceChoice& device, const QString& gpus, const GpuDriver& gpu)
{
    if (gpus.isEmpty())
        return {device};
    QList<DeviceChoice> devices;
    if (gpus == "all") {
        for (const int count = gpu.countGpus(); devices.size() < count;)
            devices << DeviceChoice{DeviceChoice::Kind::Gpu, static_cast<int>(devices.size())};
    } else {
        for (const QString& index : gpus.split(','))
            devices << DeviceChoice::parse(index);
    }
    return devices;
}

bool cpuWouldWin(std::uint64_t referenceBases, std::uint64_t queryBases, Strands strands, int threads)
{
    // docs/performance.md has the measurements behind these.
    constexpr double gpuOverheadSeconds = 0.35;
    constexpr double secondsPerIndexedBase = 75e-9;
    constexpr double secondsPerSearchedBase = 85e-9;
    constexpr double scalingExponent = 0.8;
    const auto searched = static_cast<double>(queryBases * (strands == Strands::Both ? 2 : 1));
    const double oneThreadSeconds =
        static_cast<double>(referenceBases) * secondsPerIndexedBase + searched * secondsPerSearchedBase;
    return oneThreadSeconds / std::pow(threads, scalingExponent) < gpuOverheadSeconds;
}

} // namespace warpbench::align
