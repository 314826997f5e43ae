#include "cuda/device/sensors.h"

#include "cuda/device/nvml.h"

#include <QCoreApplication>

#include <thread>
#include <vector>

namespace warpbench::gpu {
namespace {

using device::Metric;
using device::Process;
using device::Reading;
using device::Throttle;

#if NVML_API_VERSION >= 13
static_assert(Throttle::idle == nvmlClocksEventReasonGpuIdle);
static_assert(Throttle::clockSetting == nvmlClocksEventReasonApplicationsClocksSetting);
static_assert(Throttle::powerCap == nvmlClocksEventReasonSwPowerCap);
static_assert(Throttle::hardwareSlowdown == nvmlClocksThrottleReasonHwSlowdown);
static_assert(Throttle::syncBoost == nvmlClocksEventReasonSyncBoost);
static_assert(Throttle::heat == nvmlClocksEventReasonSwThermalSlowdown);
static_assert(Throttle::hardwareHeat == nvmlClocksThrottleReasonHwThermalSlowdown);
static_assert(Throttle::powerBrake == nvmlClocksThrottleReasonHwPowerBrakeSlowdown);
static_assert(Throttle::displayClock == nvmlClocksEventReasonDisplayClockSetting);
#endif

template <typename Value = unsigned, typename Function, typename... Arguments>
std::optional<double> number(Function function, nvmlDevice_t handle, Arguments... arguments)
{
    const std::optional<Value> value = handle ? ask<Value>(function, handle, arguments...) : std::nullopt;
    return value ? std::optional(static_cast<double>(*value)) : std::nullopt;
}

/// For what cannot be 0. Some cards answer that in place of "not supported".
std::optional<double> positive(std::optional<double> value)
{
    return value > 0 ? value : std::nullopt;
}

std::optional<double> times(std::optional<double> value, double factor)
{
    return value ? std::optional(*value * factor) : std::nullopt;
}

std::optional<double> watts(std::optional<double> milliwatts)
{
    return milliwatts && *milliwatts > 0 ? std::optional(*milliwatts / 1000) : std::nullopt;
}

/// Returns whether the driver answered. A process that both computes and draws is listed once.
bool addProcesses(decltype(Nvml::nvmlDeviceGetComputeRunningProcesses_v2) list, nvmlDevice_t handle,
                  bool isCompute, QList<Process>& processes)
{
    unsigned count = 1024;
    std::vector<nvmlProcessInfo_v2_t> found(count);
    if (!succeeds(list, handle, &count, found.data()))
        return false;
    found.resize(count);
    for (const nvmlProcessInfo_v2_t& info : found) {
        if (const auto listed = std::ranges::find(processes, qint64{info.pid}, &Process::pid);
            listed != processes.end()) {
            listed->draws = !isCompute;
            continue;
        }
        const bool hasMemory =
            info.usedGpuMemory != static_cast<unsigned long long>(NVML_VALUE_NOT_AVAILABLE);
        processes << Process{
            info.pid, askText(nvml().nvmlSystemGetProcessName, info.pid), isCompute,
            hasMemory ? std::optional(static_cast<double>(info.usedGpuMemory)) : std::nullopt, !isCompute};
    }
    return true;
}

template <typename Function>
Function either(Function preferred, Function older)
{
    return preferred ? preferred : older;
}

} // namespace

Sensors::Sensors(const device::Device& device)
    : m_handle(nvmlDeviceAt(device.text("pci_address"))),
      m_index(device.index()),
      m_servesDesktop(device.servesDesktop()),
      m_hasLink(!device.flag("integrated"))
{
}

QString Sensors::problem() const
{
    if (m_handle)
        return {};
    if (nvml().problem.isEmpty())
        return QString("NVML does not answer for GPU %1, so it has no readings.").arg(m_index);
    return QString("There are no readings without NVML, the driver's management library: %1.")
        .arg(nvml().problem);
}

Reading Sensors::read() const
{
    Reading reading;
    reading.time = QDateTime::currentDateTimeUtc();
    reading.gpu = m_index;
    if (m_handle) {
        readLoad(reading);
        readHeatAndPower(reading);
        readLinkAndErrors(reading);
        reading.throttle = throttle();
        reading.processes = processes();
        // Drivers now and then give a number that no card could have.
        for (const auto& [metric, most] : {std::pair{Metric::Utilisation, 100},
                                           {Metric::MemoryActivity, 100},
                                           {Metric::Temperature, 150},
                                           {Metric::MemoryTemperature, 150},
                                           {Metric::Power, 5000},
                                           {Metric::Fan, 200}}) {
            if (reading[metric] > most)
                reading[metric].reset();
        }
    }
    return reading;
}

void Sensors::readLoad(Reading& reading) const
{
    if (const auto rates = ask<nvmlUtilization_t>(nvml().nvmlDeviceGetUtilizationRates, m_handle)) {
        reading[Metric::Utilisation] = rates->gpu;
        reading[Metric::MemoryActivity] = rates->memory;
    }
    if (const std::optional<nvmlMemory_v2_t> memory = askMemory(m_handle)) {
        reading[Metric::MemoryUsed] = static_cast<double>(memory->used);
        reading[Metric::MemoryTotal] = static_cast<double>(memory->total);
    }
    reading[Metric::Clock] = positive(number(nvml().nvmlDeviceGetClockInfo, m_handle, NVML_CLOCK_SM));
    reading[Metric::MemoryClock] = positive(number(nvml().nvmlDeviceGetClockInfo, m_handle, NVML_CLOCK_MEM));
    if (const auto state = number<nvmlPstates_t>(nvml().nvmlDeviceGetPerformanceState, m_handle);
        state != static_cast<double>(NVML_PSTATE_UNKNOWN))
        reading[Metric::PerformanceState] = state;
}

void Sensors::readHeatAndPower(Reading& reading) const
{
    reading[Metric::Power] = watts(number(nvml().nvmlDeviceGetPowerUsage, m_handle));
    reading[Metric::PowerLimit] = watts(number(nvml().nvmlDeviceGetEnforcedPowerLimit, m_handle));
    reading[Metric::Temperature] =
        positive(number(nvml().nvmlDeviceGetTemperature, m_handle, NVML_TEMPERATURE_GPU));
    reading[Metric::Fan] = number(nvml().nvmlDeviceGetFanSpeed, m_handle);
    reading[Metric::MemoryTemperature] = positive(askField(m_handle, NVML_FI_DEV_MEMORY_TEMP));
}

void Sensors::readLinkAndErrors(Reading& reading) const
{
    constexpr double kilobyte = 1024;
    const auto traffic = nvml().nvmlDeviceGetPcieThroughput;
    reading[Metric::PcieReceived] = times(number(traffic, m_handle, NVML_PCIE_UTIL_RX_BYTES), kilobyte);
    reading[Metric::PcieSent] = times(number(traffic, m_handle, NVML_PCIE_UTIL_TX_BYTES), kilobyte);
    reading[Metric::PcieGeneration] = linkGeneration();
    reading[Metric::PcieWidth] = linkWidth();
    reading[Metric::PcieReplays] = number(nvml().nvmlDeviceGetPcieReplayCounter, m_handle);
    for (const auto& [metric, type] : {std::pair{Metric::EccCorrected, NVML_MEMORY_ERROR_TYPE_CORRECTED},
                                       {Metric::EccUncorrected, NVML_MEMORY_ERROR_TYPE_UNCORRECTED}})
        reading[metric] =
            number<unsigned long long>(nvml().nvmlDeviceGetTotalEccErrors, m_handle, type, NVML_VOLATILE_ECC);
}

std::optional<Throttle> Sensors::throttle() const
{
    auto reasons = nvml().nvmlDeviceGetCurrentClocksThrottleReasons;
#if NVML_API_VERSION >= 13
    reasons = either(nvml().nvmlDeviceGetCurrentClocksEventReasons, reasons);
#endif
    const auto bits = m_handle ? ask<unsigned long long>(reasons, m_handle) : std::nullopt;
    return bits ? std::optional(Throttle{*bits}) : std::nullopt;
}

std::optional<QList<Process>> Sensors::processes() const
{
    QList<Process> found;
    if (!m_handle || !addProcesses(nvml().nvmlDeviceGetComputeRunningProcesses_v2, m_handle, true, found))
        return std::nullopt;
    addProcesses(nvml().nvmlDeviceGetGraphicsRunningProcesses_v2, m_handle, false, found);
    return found;
}

QStringList Sensors::otherProcesses() const
{
    return device::otherProcesses(processes().value_or(QList<Process>()), QCoreApplication::applicationPid(),
                                  m_servesDesktop);
}

QStringList Sensors::busyDesktop() const
{
    // The figure is up to a second old, so it may be a moment's, or of Warpbench's own last job.
    constexpr unsigned busyPercent = 30;
    constexpr int looks = 8;
    unsigned least = 100;
    for (int look = 0; look < looks; ++look) {
        const auto rates = m_handle && m_servesDesktop
                               ? ask<nvmlUtilization_t>(nvml().nvmlDeviceGetUtilizationRates, m_handle)
                               : std::nullopt;
        if (!rates || rates->gpu < busyPercent)
            return {};
        least = std::min(least, rates->gpu);
        std::this_thread::sleep_for(std::chrono::milliseconds(250));
    }
    return {QString("programs that kept it %1% busy").arg(least)};
}

bool Sensors::isLost() const
{
    unsigned celsius = 0;
    return m_handle != nullptr && nvml().nvmlDeviceGetTemperature != nullptr &&
           nvml().nvmlDeviceGetTemperature(m_handle, NVML_TEMPERATURE_GPU, &celsius) ==
               NVML_ERROR_GPU_IS_LOST;
}

std::optional<double> Sensors::linkGeneration() const
{
    return m_hasLink ? positive(number(nvml().nvmlDeviceGetCurrPcieLinkGeneration, m_handle)) : std::nullopt;
}

std::optional<double> Sensors::linkWidth() const
{
    return m_hasLink ? positive(number(nvml().nvmlDeviceGetCurrPcieLinkWidth, m_handle)) : std::nullopt;
}

void Sensors::moveThreadNearby() const
{
    if (m_handle)
        succeeds(nvml().nvmlDeviceSetCpuAffinity, m_handle);
}

} // namespace warpbench::gpu
