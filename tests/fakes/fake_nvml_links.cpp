// The fake NVML's PCIe and NVLink. Each two GPUs share a PCIe switch and each four a CPU. NVLinks lead to a
// switch, or over a bridge to the other GPU of a pair.

#include "tests/fakes/fake_nvml.h"

#include <chrono>
#include <utility>

using namespace warpbench::fake;

// NOLINTBEGIN(readability-named-parameter,readability-inconsistent-declaration-parameter-name,readability-identifier-naming)
nvmlReturn_t nvmlDeviceGetGpuMaxPcieLinkGeneration(nvmlDevice_t device, unsigned* generation)
{
    return answerFact(generation, device->facts.value("pcie")[0]);
}
nvmlReturn_t nvmlDeviceGetMaxPcieLinkGeneration(nvmlDevice_t device, unsigned* generation)
{
    return answerFact(generation, device->facts.value("pcie")[1]);
}
nvmlReturn_t nvmlDeviceGetCurrPcieLinkGeneration(nvmlDevice_t device, unsigned* generation)
{
    return device->flag("idle_link") ? answer(generation, 1)
                                     : nvmlDeviceGetMaxPcieLinkGeneration(device, generation);
}
nvmlReturn_t nvmlDeviceGetMaxPcieLinkWidth(nvmlDevice_t device, unsigned* width)
{
    return answerFact(width, device->facts.value("pcie")[2]);
}
nvmlReturn_t nvmlDeviceGetCurrPcieLinkWidth(nvmlDevice_t device, unsigned* width)
{
    return device->facts.contains("pcie") ? answerFact(width, device->linkWidth()) : NVML_ERROR_NOT_SUPPORTED;
}
#if NVML_API_VERSION >= 13
nvmlReturn_t nvmlDeviceGetC2cModeInfoV(nvmlDevice_t device, nvmlC2cModeInfo_v1_t* info)
{
    return device->flag("c2c") ? answer(info, {1}) : NVML_ERROR_NOT_SUPPORTED;
}
#endif

nvmlReturn_t nvmlDeviceGetTopologyCommonAncestor(nvmlDevice_t one, nvmlDevice_t other,
                                                 nvmlGpuTopologyLevel_t* level)
{
    if (!one->hasProfile() || one->flag("wddm"))
        return NVML_ERROR_NOT_SUPPORTED;
    if (one->index / 2 == other->index / 2)
        return answer(level, NVML_TOPOLOGY_SINGLE);
    return answer(level, one->index / 4 == other->index / 4 ? NVML_TOPOLOGY_NODE : NVML_TOPOLOGY_SYSTEM);
}

nvmlReturn_t nvmlDeviceGetNvLinkState(nvmlDevice_t device, unsigned link, nvmlEnableState_t* isActive)
{
    if (std::cmp_greater_equal(link, device->facts.value("nvlink")[0].toInt()))
        return NVML_ERROR_NOT_SUPPORTED;
    return answer(isActive,
                  std::cmp_less(link, device->nvLinksUp()) ? NVML_FEATURE_ENABLED : NVML_FEATURE_DISABLED);
}
nvmlReturn_t nvmlDeviceGetNvLinkRemoteDeviceType(nvmlDevice_t device, unsigned,
                                                 nvmlIntNvLinkDeviceType_t* type)
{
    return answer(type,
                  device->flag("nvswitch") ? NVML_NVLINK_DEVICE_TYPE_SWITCH : NVML_NVLINK_DEVICE_TYPE_GPU);
}
nvmlReturn_t nvmlDeviceGetNvLinkRemotePciInfo_v2(nvmlDevice_t device, unsigned, nvmlPciInfo_t* pci)
{
    return answer(&pci->bus,
                  fakeGpus().value(device->index ^ 1).pciAddress().section(':', 1, 1).toUInt(nullptr, 16));
}
nvmlReturn_t nvmlDeviceGetNvLinkErrorCounter(nvmlDevice_t device, unsigned link,
                                             nvmlNvLinkErrorCounter_t counter, unsigned long long* count)
{
    const std::chrono::duration<double, std::milli> upTime =
        std::chrono::steady_clock::now().time_since_epoch();
    const bool counts = link == 0 && counter == NVML_NVLINK_ERROR_DL_CRC_FLIT;
    return answerFact(count, counts ? device->number("nvlink_errors") : 0, upTime.count());
}
nvmlReturn_t nvmlDeviceGetFieldValues(nvmlDevice_t device, int, nvmlFieldValue_t* field)
{
    field->valueType = NVML_VALUE_TYPE_UNSIGNED_INT;
    field->nvmlReturn = field->fieldId == NVML_FI_DEV_NVLINK_SPEED_MBPS_COMMON
                            ? answerFact(&field->value.uiVal, device->facts.value("nvlink")[1])
                            : NVML_ERROR_NOT_SUPPORTED;
    return NVML_SUCCESS;
}
// NOLINTEND(readability-named-parameter,readability-inconsistent-declaration-parameter-name,readability-identifier-naming)
