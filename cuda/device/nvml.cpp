#include "cuda/device/nvml.h"

#include "cuda/driver/driver_library.h"

namespace warpbench::gpu {
namespace {

Nvml without(const QString& problem)
{
    Nvml table;
    table.problem = problem;
    return table;
}

Nvml load()
{
    const DriverLibrary library(DriverLibrary::Kind::Nvml);
    if (!library.isLoaded())
        return without(QString("%1 was not found").arg(library.fileName()));
    Nvml table;
#define WARPBENCH_BIND(function)                                                                             \
    table.function = reinterpret_cast<decltype(table.function)>(library.resolve(#function));
    WARPBENCH_NVML_FUNCTIONS(WARPBENCH_BIND)
#undef WARPBENCH_BIND
    if (!table.nvmlInit_v2 || !table.nvmlErrorString)
        return without(QString("%1 is too old").arg(library.fileName()));
    const nvmlReturn_t status = table.nvmlInit_v2();
    return status == NVML_SUCCESS ? table
                                  : without(QString("it reports '%1'").arg(table.nvmlErrorString(status)));
}

} // namespace

const Nvml& nvml()
{
    static const Nvml table = load();
    return table;
}

std::optional<double> askField(nvmlDevice_t device, unsigned field, unsigned scope)
{
    nvmlFieldValue_t answer{};
    answer.fieldId = field;
    answer.scopeId = scope;
    if (!succeeds(nvml().nvmlDeviceGetFieldValues, device, 1, &answer) || answer.nvmlReturn != NVML_SUCCESS)
        return std::nullopt;
    switch (answer.valueType) {
    case NVML_VALUE_TYPE_UNSIGNED_INT:
        return answer.value.uiVal;
#if NVML_API_VERSION >= 13
    case NVML_VALUE_TYPE_SIGNED_INT:
        return answer.value.siVal;
#endif
    case NVML_VALUE_TYPE_UNSIGNED_LONG_LONG:
    case NVML_VALUE_TYPE_SIGNED_LONG_LONG:
        return static_cast<double>(answer.value.sllVal);
    default:
        return std::nullopt;
    }
}

std::optional<nvmlMemory_v2_t> askMemory(nvmlDevice_t device)
{
    if (const auto memory =
            askVersioned<nvmlMemory_v2_t>(nvml().nvmlDeviceGetMemoryInfo_v2, device, nvmlMemory_v2);
        memory && memory->total > 0)
        return memory;
    if (const auto old = ask<nvmlMemory_t>(nvml().nvmlDeviceGetMemoryInfo, device); old && old->total > 0)
        return nvmlMemory_v2_t{0, old->total, 0, old->free, old->used};
    return std::nullopt;
}

nvmlDevice_t nvmlDeviceAt(const QString& pciAddress)
{
    return ask<nvmlDevice_t>(nvml().nvmlDeviceGetHandleByPciBusId_v2, qPrintable(pciAddress))
        .value_or(nullptr);
}

} // namespace warpbench::gpu
