// A stand-in for libnvidia-ml.so.1, with the GPUs of the fake driver. Like an old driver it lacks most
// functions, and like a server card it has no fan.
//
//   FAKE_NVML_INIT      the status that nvmlInit returns
//   FAKE_NVML_MIG       the index of a GPU in MIG mode, which reports no utilisation
//   FAKE_NVML_EXTRA     how many more GPUs it sees than CUDA does
//   FAKE_NVML_THROTTLE  the bits of the throttle reasons
//   FAKE_NVML_PROCESS   the name of another process on each GPU
//   FAKE_NVML_ECC       1 to gain an uncorrected error with every reading

#include "tests/fakes/fake_nvml.h"

#include "tests/fakes/fake_settings.h"

#include <QCoreApplication>

#include <utility>
#include <vector>

using namespace warpbench::fake;

struct nvmlEventSet_st { // NOLINT(readability-identifier-naming): nvml.h names it.
    int xid = 0;
};

namespace {

constexpr unsigned otherPid = 4242;

std::vector<nvmlDevice_st>& devices()
{
    static std::vector<nvmlDevice_st> all = [] {
        std::vector<nvmlDevice_st> made;
        for (const FakeGpu& gpu : fakeGpus(number("FAKE_NVML_EXTRA", 0)))
            made.push_back({gpu});
        return made;
    }();
    return all;
}

bool isVirtual(nvmlDevice_t device)
{
    return device->whole("virtualisation") == NVML_GPU_VIRTUALIZATION_MODE_VGPU;
}

bool isInMigMode(nvmlDevice_t device)
{
    return number("FAKE_NVML_MIG", -1) == device->index || device->flag("mig");
}

} // namespace

// NOLINTBEGIN(readability-named-parameter,readability-inconsistent-declaration-parameter-name,readability-identifier-naming)
nvmlReturn_t nvmlInit_v2()
{
    return static_cast<nvmlReturn_t>(number("FAKE_NVML_INIT", NVML_SUCCESS));
}
const char* nvmlErrorString(nvmlReturn_t)
{
    return "Driver/library version mismatch";
}
nvmlReturn_t nvmlSystemGetDriverVersion(char* version, unsigned size)
{
    return answerText(version, size, "999.1");
}
nvmlReturn_t nvmlDeviceGetCount_v2(unsigned* count)
{
    return answer(count, static_cast<unsigned>(devices().size()));
}
nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned index, nvmlDevice_t* device)
{
    return devices().at(index).flag("unreachable") ? NVML_ERROR_UNKNOWN : answer(device, &devices()[index]);
}
nvmlReturn_t nvmlDeviceGetHandleByPciBusId_v2(const char* address, nvmlDevice_t* device)
{
    const auto found = std::ranges::find(devices(), address, &FakeGpu::pciAddress);
    return found == devices().end() ? NVML_ERROR_NOT_FOUND : answer(device, &*found);
}
nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned* index)
{
    return answer(index, static_cast<unsigned>(device->index));
}
nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char* name, unsigned size)
{
    return answerText(name, size, device->name());
}
nvmlReturn_t nvmlDeviceGetMigMode(nvmlDevice_t device, unsigned* current, unsigned* pending)
{
    *pending = isInMigMode(device) ? 1 : 0;
    return answer(current, *pending);
}
nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t* rates)
{
    const int usual = device->hasProfile() ? 3 : 40 + device->index;
    return isInMigMode(device)
               ? NVML_ERROR_NOT_SUPPORTED
               : answer(rates, {static_cast<unsigned>(device->whole("utilisation", usual)), 0});
}
nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t* memory)
{
    const auto total = static_cast<unsigned long long>(device->whole("memory_mib", 8192)) << 20;
    return device->flag("integrated") ? NVML_ERROR_NOT_SUPPORTED
                                      : answer(memory, {total, total / 4 * 3, total / 4});
}
nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t, unsigned* celsius)
{
    if (device->flag("lost"))
        return NVML_ERROR_GPU_IS_LOST;
    return isVirtual(device) ? NVML_ERROR_NOT_SUPPORTED
                             : answer(celsius, static_cast<unsigned>(device->whole("celsius", 61)));
}
nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned* milliwatts)
{
    return isVirtual(device) ? NVML_ERROR_NOT_SUPPORTED
                             : answerFact(milliwatts, device->number("power_limit_watts", 130), 950);
}
nvmlReturn_t nvmlDeviceGetEnforcedPowerLimit(nvmlDevice_t device, unsigned* milliwatts)
{
    return answerFact(milliwatts, device->facts.value("power_limit_watts"), 1000);
}
nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned* mhz)
{
    // A GB10 has no memory clock to give.
    const bool isOfMemory = type == NVML_CLOCK_MEM;
    if (isOfMemory && device->flag("integrated"))
        return answer(mhz, 0);
    return answerFact(mhz, device->facts.value(isOfMemory ? "memory_clock_mhz" : "clock_mhz"),
                      isOfMemory ? 1 : device->number("speed", 1));
}
nvmlReturn_t nvmlDeviceGetSerial(nvmlDevice_t device, char* serial, unsigned size)
{
    return device->flag("ecc") ? answerText(serial, size, QString("165000000000%1").arg(device->index))
                               : NVML_ERROR_NOT_SUPPORTED;
}
nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int* major, int* minor)
{
    *major = device->whole("capability") / 10;
    return answer(minor, device->whole("capability") % 10);
}
nvmlReturn_t nvmlDeviceGetVirtualizationMode(nvmlDevice_t device, nvmlGpuVirtualizationMode_t* mode)
{
    return answerFact(mode, device->facts.value("virtualisation"));
}
nvmlReturn_t nvmlDeviceGetDriverModel(nvmlDevice_t device, nvmlDriverModel_t* current, nvmlDriverModel_t*)
{
    return device->flag("wddm") ? answer(current, NVML_DRIVER_WDDM) : NVML_ERROR_NOT_SUPPORTED;
}
nvmlReturn_t nvmlDeviceGetRetiredPages(nvmlDevice_t device, nvmlPageRetirementCause_t cause, unsigned* count,
                                       unsigned long long*)
{
    if (!device->flag("ecc") || device->whole("capability") >= 80)
        return NVML_ERROR_NOT_SUPPORTED;
    return answerFact(
        count, cause == NVML_PAGE_RETIREMENT_CAUSE_DOUBLE_BIT_ECC_ERROR ? device->whole("retired_pages") : 0);
}
nvmlReturn_t nvmlDeviceGetRetiredPagesPendingStatus(nvmlDevice_t device, nvmlEnableState_t* isPending)
{
    return answerFact(isPending, device->facts.value("retirement_pending"));
}

nvmlReturn_t nvmlEventSetCreate(nvmlEventSet_t* set)
{
    return answer(set, new nvmlEventSet_st);
}
nvmlReturn_t nvmlEventSetFree(nvmlEventSet_t set)
{
    delete set;
    return NVML_SUCCESS;
}
nvmlReturn_t nvmlDeviceRegisterEvents(nvmlDevice_t device, unsigned long long, nvmlEventSet_t set)
{
    return answer(&set->xid, device->whole("xid"));
}
nvmlReturn_t nvmlEventSetWait_v2(nvmlEventSet_t set, nvmlEventData_t* event, unsigned)
{
    return set->xid == 0 ? NVML_ERROR_TIMEOUT : answerFact(&event->eventData, std::exchange(set->xid, 0));
}
nvmlReturn_t nvmlDeviceGetFanSpeed(nvmlDevice_t, unsigned*)
{
    return NVML_ERROR_NOT_SUPPORTED;
}
nvmlReturn_t nvmlDeviceGetCurrentClocksThrottleReasons(nvmlDevice_t device, unsigned long long* reasons)
{
    constexpr int powerCap = 4;
    const int usual = device->whole("throttle", device->facts.contains("loaded_clock_mhz") ? powerCap : 0);
    return isVirtual(device) ? NVML_ERROR_NOT_SUPPORTED
                             : answerFact(reasons, number("FAKE_NVML_THROTTLE", usual));
}
nvmlReturn_t nvmlDeviceGetTotalEccErrors(nvmlDevice_t device, nvmlMemoryErrorType_t type,
                                         nvmlEccCounterType_t, unsigned long long* count)
{
    if (device->hasProfile() && !device->flag("ecc"))
        return NVML_ERROR_NOT_SUPPORTED;
    static unsigned uncorrected = 0;
    uncorrected += static_cast<unsigned>(number("FAKE_NVML_ECC", 0));
    static double corrected = 0;
    corrected += device->number("corrected_errors");
    return answerFact(count, type == NVML_MEMORY_ERROR_TYPE_UNCORRECTED
                                 ? uncorrected + device->number("old_errors")
                                 : corrected);
}
nvmlReturn_t nvmlDeviceGetRemappedRows(nvmlDevice_t device, unsigned*, unsigned* uncorrected, unsigned*,
                                       unsigned*)
{
    return answerFact(uncorrected, device->facts.value("remapped_rows"));
}
nvmlReturn_t nvmlDeviceGetComputeRunningProcesses_v2(nvmlDevice_t device, unsigned* count,
                                                     nvmlProcessInfo_v2_t* processes)
{
    // Under WDDM the desktop's programs are listed as computing, with no figure for their memory.
    constexpr auto unknown = static_cast<unsigned long long>(NVML_VALUE_NOT_AVAILABLE);
    if (qEnvironmentVariableIsEmpty("FAKE_NVML_PROCESS") && !device->flag("wddm"))
        return answer(count, 0);
    processes[0] = {otherPid, device->flag("wddm") ? unknown : 1 << 30, 0, 0};
    processes[1] = {static_cast<unsigned>(QCoreApplication::applicationPid()), unknown, 0, 0};
    return answer(count, 2);
}
nvmlReturn_t nvmlSystemGetProcessName(unsigned pid, char* name, unsigned size)
{
    return pid == otherPid ? answerText(name, size, qEnvironmentVariable("FAKE_NVML_PROCESS", "explorer.exe"))
                           : NVML_ERROR_NOT_FOUND;
}
// NOLINTEND(readability-named-parameter,readability-inconsistent-declaration-parameter-name,readability-identifier-naming)
