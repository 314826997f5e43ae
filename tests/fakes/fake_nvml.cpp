// A stand-in for libnvidia-ml.so.1, with the GPUs of the fake driver. Like an old driver it lacks most
// functions, and like a server card it has no fan.
//
//   FAKE_NVML_INIT      the status that nvmlInit returns
//   FAKE_NVML_MIG       the index of a GPU in MIG mode, which reports no utilisation
//   FAKE_NVML_EXTRA     how many more GPUs it sees than CUDA does
//   FAKE_NVML_THROTTLE  the bits of the throttle reasons
//   FAKE_NVML_PROCESS   the name of another process on each GPU
//   FAKE_NVML_ECC       1 to gain an uncorrected error with every reading

#include "tests/fakes/fake_settings.h"

#include <QCoreApplication>

#define NVML_LIB_EXPORT
#define NVML_NO_UNVERSIONED_FUNC_DEFS
#include <nvml.h>

#include <array>

using namespace warpbench::fake;

struct nvmlDevice_st { // NOLINT(readability-identifier-naming): nvml.h names it.
    unsigned index;
};

namespace {

constexpr unsigned otherPid = 4242;

template <typename T>
nvmlReturn_t answer(T* place, std::type_identity_t<T> value)
{
    *place = value;
    return NVML_SUCCESS;
}

nvmlReturn_t answerText(char* place, unsigned size, const QString& text)
{
    qstrncpy(place, qPrintable(text), size);
    return NVML_SUCCESS;
}

bool isInMigMode(nvmlDevice_t device)
{
    return number("FAKE_NVML_MIG", -1) == static_cast<int>(device->index);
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
    return answer(count, static_cast<unsigned>(capabilities().size() + number("FAKE_NVML_EXTRA", 0)));
}
nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned index, nvmlDevice_t* device)
{
    static std::array<nvmlDevice_st, 4> devices{{{0}, {1}, {2}, {3}}};
    return answer(device, &devices.at(index));
}
nvmlReturn_t nvmlDeviceGetHandleByPciBusId_v2(const char* address, nvmlDevice_t* device)
{
    return nvmlDeviceGetHandleByIndex_v2(QString(address).section(':', 1, 1).toUInt(), device);
}
nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned* index)
{
    return answer(index, device->index);
}
nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char* name, unsigned size)
{
    return answerText(name, size, QString("Fake %1").arg(device->index));
}
nvmlReturn_t nvmlDeviceGetMigMode(nvmlDevice_t device, unsigned* current, unsigned* pending)
{
    *pending = isInMigMode(device) ? 1 : 0;
    return answer(current, *pending);
}
nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t* rates)
{
    return isInMigMode(device) ? NVML_ERROR_NOT_SUPPORTED : answer(rates, {40 + device->index, 0});
}
nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t, nvmlMemory_t* memory)
{
    return answer(memory, {8ULL << 30, 6ULL << 30, 2ULL << 30});
}
nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t, nvmlTemperatureSensors_t, unsigned* celsius)
{
    return answer(celsius, 61);
}
nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t, unsigned* milliwatts)
{
    return answer(milliwatts, 123'500);
}
nvmlReturn_t nvmlDeviceGetFanSpeed(nvmlDevice_t, unsigned*)
{
    return NVML_ERROR_NOT_SUPPORTED;
}
nvmlReturn_t nvmlDeviceGetCurrentClocksThrottleReasons(nvmlDevice_t, unsigned long long* reasons)
{
    return answer(reasons, static_cast<unsigned>(number("FAKE_NVML_THROTTLE", 0)));
}
nvmlReturn_t nvmlDeviceGetTotalEccErrors(nvmlDevice_t, nvmlMemoryErrorType_t type, nvmlEccCounterType_t,
                                         unsigned long long* count)
{
    static unsigned uncorrected = 0;
    uncorrected += static_cast<unsigned>(number("FAKE_NVML_ECC", 0));
    return answer(count, type == NVML_MEMORY_ERROR_TYPE_UNCORRECTED ? uncorrected : 0);
}
nvmlReturn_t nvmlDeviceGetComputeRunningProcesses_v2(nvmlDevice_t, unsigned* count,
                                                     nvmlProcessInfo_v2_t* processes)
{
    if (qEnvironmentVariableIsEmpty("FAKE_NVML_PROCESS"))
        return answer(count, 0);
    processes[0] = {otherPid, 1 << 30, 0, 0};
    processes[1] = {static_cast<unsigned>(QCoreApplication::applicationPid()),
                    static_cast<unsigned long long>(NVML_VALUE_NOT_AVAILABLE), 0, 0};
    return answer(count, 2);
}
nvmlReturn_t nvmlSystemGetProcessName(unsigned pid, char* name, unsigned size)
{
    return pid == otherPid ? answerText(name, size, qEnvironmentVariable("FAKE_NVML_PROCESS"))
                           : NVML_ERROR_NOT_FOUND;
}
// NOLINTEND(readability-named-parameter,readability-inconsistent-declaration-parameter-name,readability-identifier-naming)
