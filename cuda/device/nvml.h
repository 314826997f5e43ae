#pragma once

#include <QByteArray>
#include <QString>

#define NVML_NO_UNVERSIONED_FUNC_DEFS // Declares the older versions of functions too, which old drivers need.
#include <nvml.h>

#include <optional>

namespace warpbench::gpu {

/// Some or all of these are missing from CUDA 12's headers, and a build with those does without them.
#if NVML_API_VERSION >= 13
#define WARPBENCH_RECENT_NVML_FUNCTIONS(X)                                                                   \
    X(nvmlDeviceGetAddressingMode)                                                                           \
    X(nvmlDeviceGetC2cModeInfoV)                                                                             \
    X(nvmlDeviceGetCapabilities)                                                                             \
    X(nvmlDeviceGetConfComputeProtectedMemoryUsage)                                                          \
    X(nvmlDeviceGetCurrentClocksEventReasons)                                                                \
    X(nvmlDeviceGetModuleId)                                                                                 \
    X(nvmlDeviceGetPciInfoExt)                                                                               \
    X(nvmlDeviceGetPdi)
#else
#define WARPBENCH_RECENT_NVML_FUNCTIONS(X)
#endif

/// The NVML functions in use. All only read, except that nvmlDeviceSetCpuAffinity moves the calling thread.
#define WARPBENCH_NVML_FUNCTIONS(X)                                                                          \
    WARPBENCH_RECENT_NVML_FUNCTIONS(X)                                                                       \
    X(nvmlDeviceGetAccountingBufferSize)                                                                     \
    X(nvmlDeviceGetAccountingMode)                                                                           \
    X(nvmlDeviceGetBAR1MemoryInfo)                                                                           \
    X(nvmlDeviceGetBoardId)                                                                                  \
    X(nvmlDeviceGetBoardPartNumber)                                                                          \
    X(nvmlDeviceGetBrand)                                                                                    \
    X(nvmlDeviceGetClock)                                                                                    \
    X(nvmlDeviceGetClockInfo)                                                                                \
    X(nvmlDeviceGetComputeRunningProcesses_v2)                                                               \
    X(nvmlDeviceGetCount_v2)                                                                                 \
    X(nvmlDeviceGetCudaComputeCapability)                                                                    \
    X(nvmlDeviceGetCurrPcieLinkGeneration)                                                                   \
    X(nvmlDeviceGetCurrPcieLinkWidth)                                                                        \
    X(nvmlDeviceGetCurrentClocksThrottleReasons)                                                             \
    X(nvmlDeviceGetDisplayActive)                                                                            \
    X(nvmlDeviceGetDisplayMode)                                                                              \
    X(nvmlDeviceGetDriverModel)                                                                              \
    X(nvmlDeviceGetEccMode)                                                                                  \
    X(nvmlDeviceGetEnforcedPowerLimit)                                                                       \
    X(nvmlDeviceGetFanSpeed)                                                                                 \
    X(nvmlDeviceGetFieldValues)                                                                              \
    X(nvmlDeviceGetGpuMaxPcieLinkGeneration)                                                                 \
    X(nvmlDeviceGetGraphicsRunningProcesses_v2)                                                              \
    X(nvmlDeviceGetGspFirmwareVersion)                                                                       \
    X(nvmlDeviceGetHandleByIndex_v2)                                                                         \
    X(nvmlDeviceGetHandleByPciBusId_v2)                                                                      \
    X(nvmlDeviceGetIndex)                                                                                    \
    X(nvmlDeviceGetInforomImageVersion)                                                                      \
    X(nvmlDeviceGetInforomVersion)                                                                           \
    X(nvmlDeviceGetMaxClockInfo)                                                                             \
    X(nvmlDeviceGetMaxMigDeviceCount)                                                                        \
    X(nvmlDeviceGetMaxPcieLinkGeneration)                                                                    \
    X(nvmlDeviceGetMaxPcieLinkWidth)                                                                         \
    X(nvmlDeviceGetMemoryInfo)                                                                               \
    X(nvmlDeviceGetMemoryInfo_v2)                                                                            \
    X(nvmlDeviceGetMigDeviceHandleByIndex)                                                                   \
    X(nvmlDeviceGetMigMode)                                                                                  \
    X(nvmlDeviceGetMinorNumber)                                                                              \
    X(nvmlDeviceGetName)                                                                                     \
    X(nvmlDeviceGetNvLinkErrorCounter)                                                                       \
    X(nvmlDeviceGetNvLinkRemoteDeviceType)                                                                   \
    X(nvmlDeviceGetNvLinkRemotePciInfo_v2)                                                                   \
    X(nvmlDeviceGetNvLinkState)                                                                              \
    X(nvmlDeviceGetPcieReplayCounter)                                                                        \
    X(nvmlDeviceGetPcieThroughput)                                                                           \
    X(nvmlDeviceGetPerformanceState)                                                                         \
    X(nvmlDeviceGetPersistenceMode)                                                                          \
    X(nvmlDeviceGetPowerManagementDefaultLimit)                                                              \
    X(nvmlDeviceGetPowerManagementLimit)                                                                     \
    X(nvmlDeviceGetPowerManagementLimitConstraints)                                                          \
    X(nvmlDeviceGetPowerUsage)                                                                               \
    X(nvmlDeviceGetRemappedRows)                                                                             \
    X(nvmlDeviceGetRetiredPages)                                                                             \
    X(nvmlDeviceGetRetiredPagesPendingStatus)                                                                \
    X(nvmlDeviceGetSerial)                                                                                   \
    X(nvmlDeviceGetTemperature)                                                                              \
    X(nvmlDeviceGetTemperatureThreshold)                                                                     \
    X(nvmlDeviceGetTopologyCommonAncestor)                                                                   \
    X(nvmlDeviceGetTotalEccErrors)                                                                           \
    X(nvmlDeviceGetUtilizationRates)                                                                         \
    X(nvmlDeviceGetVbiosVersion)                                                                             \
    X(nvmlDeviceGetVirtualizationMode)                                                                       \
    X(nvmlDeviceRegisterEvents)                                                                              \
    X(nvmlDeviceSetCpuAffinity)                                                                              \
    X(nvmlErrorString)                                                                                       \
    X(nvmlEventSetCreate)                                                                                    \
    X(nvmlEventSetFree)                                                                                      \
    X(nvmlEventSetWait_v2)                                                                                   \
    X(nvmlInit_v2)                                                                                           \
    X(nvmlSystemGetDriverVersion)                                                                            \
    X(nvmlSystemGetNVMLVersion)                                                                              \
    X(nvmlSystemGetProcessName)

/// Functions that the installed library lacks are null.
struct Nvml {
    // Old drivers have only the deprecated forms.
    QT_WARNING_PUSH
    QT_WARNING_DISABLE_DEPRECATED
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define WARPBENCH_DECLARE(function) decltype(&::function) function = nullptr;
    WARPBENCH_NVML_FUNCTIONS(WARPBENCH_DECLARE)
#undef WARPBENCH_DECLARE
    QT_WARNING_POP

    QString problem; ///< Why there is no NVML, in which case every function is null.
};

/// NVIDIA's management library, loaded and started on first use.
const Nvml& nvml();

/// Calls a function if there is one. Whatever the cause of a failure, the value is just not to be had.
template <typename Function, typename... Arguments>
bool succeeds(Function function, Arguments... arguments)
{
    return function && function(arguments...) == NVML_SUCCESS;
}

/// For a function that answers through its last argument.
template <typename Value, typename Function, typename... Arguments>
std::optional<Value> ask(Function function, Arguments... arguments)
{
    Value value{};
    return succeeds(function, arguments..., &value) ? std::optional(value) : std::nullopt;
}

/// The same, for a struct that says which version of itself it is.
template <typename Value, typename Function>
std::optional<Value> askVersioned(Function function, nvmlDevice_t device, unsigned version)
{
    Value value{};
    value.version = version;
    return succeeds(function, device, &value) ? std::optional(value) : std::nullopt;
}

/// For a function whose last arguments are a buffer and its size. Empty if there is no answer.
template <typename Function, typename... Arguments>
QString askText(Function function, Arguments... arguments)
{
    constexpr unsigned size = 1024;
    QByteArray text(size + 1, '\0');
    return succeeds(function, arguments..., text.data(), size) ? QString::fromLocal8Bit(text.constData())
                                                               : QString();
}

/// One of the values that NVML offers only by an NVML_FI number. `scope` is such as a link's number.
std::optional<double> askField(nvmlDevice_t device, unsigned field, unsigned scope = 0);

/// Used and total memory as nvidia-smi counts them. A GPU whose memory is the host's has none.
std::optional<nvmlMemory_v2_t> askMemory(nvmlDevice_t device);

/// The GPU at a PCI address, or null. For a MIG instance that is the whole card.
nvmlDevice_t nvmlDeviceAt(const QString& pciAddress);

} // namespace warpbench::gpu
