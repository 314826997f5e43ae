#include "cuda/device/inventory.h"
#include "cuda/device/nvml.h"

#include <array>

namespace warpbench::gpu {
namespace {

/// Asks about one GPU, and keeps the answers that come.
class Collector {
public:
    Collector(nvmlDevice_t handle, QJsonObject& properties) : m_handle(handle), m_properties(properties) {}

    void addModes()
    {
        number<nvmlEnableState_t>("display_attached", nvml().nvmlDeviceGetDisplayMode);
        number<nvmlEnableState_t>("display_active", nvml().nvmlDeviceGetDisplayActive);
        number<nvmlEnableState_t>("persistence_mode", nvml().nvmlDeviceGetPersistenceMode);
        number<nvmlEnableState_t>("accounting_mode", nvml().nvmlDeviceGetAccountingMode);
        number("accounting_buffer_size", nvml().nvmlDeviceGetAccountingBufferSize);
        number<nvmlGpuVirtualizationMode_t>("virtualisation", nvml().nvmlDeviceGetVirtualizationMode);
        nvmlEnableState_t ecc{};
        number<nvmlEnableState_t>("ecc_pending", nvml().nvmlDeviceGetEccMode, &ecc);
        nvmlDriverModel_t model{};
        nvmlDriverModel_t pendingModel{};
        if (succeeds(nvml().nvmlDeviceGetDriverModel, m_handle, &model, &pendingModel))
            set("driver_model", model);
    }

    void addMig()
    {
        unsigned current = 0;
        unsigned pending = 0;
        if (!succeeds(nvml().nvmlDeviceGetMigMode, m_handle, &current, &pending))
            return;
        set("mig_mode", current);
        set("mig_mode_pending", pending);
        QJsonArray instances;
        const unsigned slotCount = ask<unsigned>(nvml().nvmlDeviceGetMaxMigDeviceCount, m_handle).value_or(0);
        for (unsigned slot = 0; current != 0 && slot < slotCount; ++slot) {
            if (const auto instance =
                    ask<nvmlDevice_t>(nvml().nvmlDeviceGetMigDeviceHandleByIndex, m_handle, slot))
                instances << askText(nvml().nvmlDeviceGetName, *instance);
        }
        m_properties["mig_instances"] = instances;
    }

    void addMemory()
    {
        if (const std::optional<nvmlMemory_v2_t> memory = askMemory(m_handle)) {
            set("memory_total_bytes", memory->total);
            if (memory->version != 0)
                set("memory_reserved_bytes", memory->reserved);
        }
        if (const auto bar1 = ask<nvmlBAR1Memory_t>(nvml().nvmlDeviceGetBAR1MemoryInfo, m_handle);
            bar1 && bar1->bar1Total > 0)
            set("bar1_bytes", bar1->bar1Total);
        unsigned corrected = 0;
        unsigned uncorrected = 0;
        unsigned isPending = 0;
        if (const auto hasFailed = ask<unsigned>(nvml().nvmlDeviceGetRemappedRows, m_handle, &corrected,
                                                 &uncorrected, &isPending)) {
            set("remapped_rows_corrected", corrected);
            set("remapped_rows_uncorrected", uncorrected);
            set("remapping_pending", isPending);
            set("remapping_failed", *hasFailed);
        }
    }

    /// What cards before Ampere do in place of remapping rows.
    void addRetiredPages()
    {
        for (const auto& [key, cause] :
             {std::pair{"retired_pages_corrected", NVML_PAGE_RETIREMENT_CAUSE_MULTIPLE_SINGLE_BIT_ECC_ERRORS},
              {"retired_pages_uncorrected", NVML_PAGE_RETIREMENT_CAUSE_DOUBLE_BIT_ECC_ERROR}}) {
            std::array<unsigned long long, 1024> addresses{};
            unsigned count = addresses.size();
            if (succeeds(nvml().nvmlDeviceGetRetiredPages, m_handle, cause, &count, addresses.data()))
                set(key, count);
        }
        number<nvmlEnableState_t>("retirement_pending", nvml().nvmlDeviceGetRetiredPagesPendingStatus);
    }

    void addPower()
    {
        for (const auto& [key, function] :
             {std::pair{"power_limit_watts", nvml().nvmlDeviceGetEnforcedPowerLimit},
              {"power_limit_requested_watts", nvml().nvmlDeviceGetPowerManagementLimit},
              {"power_limit_default_watts", nvml().nvmlDeviceGetPowerManagementDefaultLimit}}) {
            if (const auto milliwatts = ask<unsigned>(function, m_handle); milliwatts && *milliwatts > 0)
                set(key, *milliwatts / 1000.0);
        }
        unsigned lowest = 0;
        if (const auto highest =
                ask<unsigned>(nvml().nvmlDeviceGetPowerManagementLimitConstraints, m_handle, &lowest);
            highest && *highest > 0) {
            set("power_limit_min_watts", lowest / 1000.0);
            set("power_limit_max_watts", *highest / 1000.0);
        }
    }

    void addClocks()
    {
        const auto highest = nvml().nvmlDeviceGetMaxClockInfo;
        positive("max_graphics_clock_mhz", highest, NVML_CLOCK_GRAPHICS);
        positive("max_sm_clock_mhz", highest, NVML_CLOCK_SM);
        positive("max_memory_clock_mhz", highest, NVML_CLOCK_MEM);
        positive("max_video_clock_mhz", highest, NVML_CLOCK_VIDEO);
        const auto clock = nvml().nvmlDeviceGetClock;
        positive("max_boost_clock_mhz", clock, NVML_CLOCK_GRAPHICS, NVML_CLOCK_ID_CUSTOMER_BOOST_MAX);
        positive("application_graphics_clock_mhz", clock, NVML_CLOCK_GRAPHICS,
                 NVML_CLOCK_ID_APP_CLOCK_TARGET);
        positive("application_memory_clock_mhz", clock, NVML_CLOCK_MEM, NVML_CLOCK_ID_APP_CLOCK_TARGET);
        positive("default_graphics_clock_mhz", clock, NVML_CLOCK_GRAPHICS, NVML_CLOCK_ID_APP_CLOCK_DEFAULT);
        positive("default_memory_clock_mhz", clock, NVML_CLOCK_MEM, NVML_CLOCK_ID_APP_CLOCK_DEFAULT);
    }

    void addTemperatures()
    {
        const auto threshold = nvml().nvmlDeviceGetTemperatureThreshold;
        positive("max_operating_celsius", threshold, NVML_TEMPERATURE_THRESHOLD_GPU_MAX);
        positive("slowdown_celsius", threshold, NVML_TEMPERATURE_THRESHOLD_SLOWDOWN);
        positive("shutdown_celsius", threshold, NVML_TEMPERATURE_THRESHOLD_SHUTDOWN);
        positive("max_memory_celsius", threshold, NVML_TEMPERATURE_THRESHOLD_MEM_MAX);
    }

    void addBoard()
    {
        number<nvmlBrandType_t>("brand", nvml().nvmlDeviceGetBrand);
        number("board_id", nvml().nvmlDeviceGetBoardId);
        number("smi_index", nvml().nvmlDeviceGetIndex);
        number("minor_number", nvml().nvmlDeviceGetMinorNumber);
        text("serial_number", askText(nvml().nvmlDeviceGetSerial, m_handle));
        text("board_part_number", askText(nvml().nvmlDeviceGetBoardPartNumber, m_handle));
    }

#if NVML_API_VERSION >= 13
    void addRecent()
    {
        if (const auto c2c = ask<nvmlC2cModeInfo_v1_t>(nvml().nvmlDeviceGetC2cModeInfoV, m_handle))
            set("c2c_mode", c2c->isC2cEnabled);
        if (const auto mode = askVersioned<nvmlDeviceAddressingMode_t>(nvml().nvmlDeviceGetAddressingMode,
                                                                       m_handle, nvmlDeviceAddressingMode_v1))
            set("addressing_mode", mode->value);
        if (const auto all = askVersioned<nvmlDeviceCapabilities_t>(nvml().nvmlDeviceGetCapabilities,
                                                                    m_handle, nvmlDeviceCapabilities_v1))
            set("extended_gpu_memory", all->capMask & NVML_DEV_CAP_EGM);
        if (const auto pci =
                askVersioned<nvmlPciInfoExt_t>(nvml().nvmlDeviceGetPciInfoExt, m_handle, nvmlPciInfoExt_v1)) {
            set("pci_class", pci->baseClass);
            set("pci_subclass", pci->subClass);
        }
        if (const auto secure =
                ask<nvmlMemory_t>(nvml().nvmlDeviceGetConfComputeProtectedMemoryUsage, m_handle))
            set("protected_memory_bytes", secure->total);
        number("module_id", nvml().nvmlDeviceGetModuleId);
        if (const auto pdi = askVersioned<nvmlPdi_t>(nvml().nvmlDeviceGetPdi, m_handle, nvmlPdi_v1))
            text("pdi", "0x" + QString::number(pdi->value, 16));
    }

    void addMargins()
    {
        for (const auto& [key, field] :
             {std::pair<const char*, unsigned>{"max_operating_margin_celsius",
                                               NVML_FI_DEV_TEMPERATURE_GPU_MAX_TLIMIT},
              {"slowdown_margin_celsius", NVML_FI_DEV_TEMPERATURE_SLOWDOWN_TLIMIT},
              {"shutdown_margin_celsius", NVML_FI_DEV_TEMPERATURE_SHUTDOWN_TLIMIT},
              {"max_memory_margin_celsius", NVML_FI_DEV_TEMPERATURE_MEM_MAX_TLIMIT}}) {
            if (const std::optional<double> margin = askField(m_handle, field))
                set(key, *margin);
        }
    }
#endif

    void addVersions()
    {
        text("driver_version", askText(nvml().nvmlSystemGetDriverVersion));
        text("nvml_version", askText(nvml().nvmlSystemGetNVMLVersion));
        text("vbios_version", askText(nvml().nvmlDeviceGetVbiosVersion, m_handle));
        text("inforom_image_version", askText(nvml().nvmlDeviceGetInforomImageVersion, m_handle));
        text("inforom_oem_version", askText(nvml().nvmlDeviceGetInforomVersion, m_handle, NVML_INFOROM_OEM));
        text("inforom_ecc_version", askText(nvml().nvmlDeviceGetInforomVersion, m_handle, NVML_INFOROM_ECC));
        text("inforom_power_version",
             askText(nvml().nvmlDeviceGetInforomVersion, m_handle, NVML_INFOROM_POWER));
        QByteArray firmware(NVML_GSP_FIRMWARE_VERSION_BUF_SIZE, '\0');
        if (succeeds(nvml().nvmlDeviceGetGspFirmwareVersion, m_handle, firmware.data()))
            text("gsp_firmware_version", firmware.constData());
    }

private:
    template <typename Value>
    void set(const char* key, Value value)
    {
        m_properties[key] = static_cast<double>(value);
    }

    template <typename Value = unsigned, typename Function, typename... Arguments>
    void number(const char* key, Function function, Arguments... arguments)
    {
        if (const std::optional<Value> value = ask<Value>(function, m_handle, arguments...))
            set(key, *value);
    }

    /// For what cannot be 0. Some cards answer that in place of "not supported".
    template <typename Function, typename... Arguments>
    void positive(const char* key, Function function, Arguments... arguments)
    {
        if (const unsigned value = ask<unsigned>(function, m_handle, arguments...).value_or(0); value > 0)
            set(key, value);
    }

    void text(const char* key, const QString& value)
    {
        if (!value.isEmpty() && value != "0" && value != "N/A")
            m_properties[key] = value;
    }

    nvmlDevice_t m_handle;
    QJsonObject& m_properties;
};

QString whyHidden(nvmlDevice_t handle)
{
    unsigned isMigOn = 0;
    if (ask<unsigned>(nvml().nvmlDeviceGetMigMode, handle, &isMigOn) && isMigOn != 0)
        return ": it is in MIG mode, where a program sees only the instances that it is given";
    return qEnvironmentVariableIsSet("CUDA_VISIBLE_DEVICES") ? ": CUDA_VISIBLE_DEVICES is set" : "";
}

} // namespace

void addNvmlProperties(device::Device& device)
{
    nvmlDevice_t handle = nvmlDeviceAt(device.text("pci_address"));
    if (!handle)
        return;
    Collector collector(handle, device.properties);
    collector.addModes();
    collector.addMig();
    collector.addMemory();
    collector.addRetiredPages();
    collector.addPower();
    collector.addClocks();
    collector.addTemperatures();
    collector.addBoard();
    collector.addVersions();
#if NVML_API_VERSION >= 13
    collector.addRecent();
    collector.addMargins();
#endif
}

std::optional<int> oldestCapability()
{
    std::optional<int> oldest;
    const unsigned count = ask<unsigned>(nvml().nvmlDeviceGetCount_v2).value_or(0);
    for (unsigned index = 0; index < count; ++index) {
        const auto handle = ask<nvmlDevice_t>(nvml().nvmlDeviceGetHandleByIndex_v2, index);
        int major = 0;
        if (const auto minor =
                handle ? ask<int>(nvml().nvmlDeviceGetCudaComputeCapability, *handle, &major) : std::nullopt)
            oldest = std::min(oldest.value_or(INT_MAX), 10 * major + *minor);
    }
    return oldest;
}

QStringList lostGpus()
{
    QStringList sentences;
    const unsigned count = ask<unsigned>(nvml().nvmlDeviceGetCount_v2).value_or(0);
    for (unsigned index = 0; index < count && nvml().nvmlDeviceGetHandleByIndex_v2; ++index) {
        nvmlDevice_t handle = nullptr;
        const nvmlReturn_t status = nvml().nvmlDeviceGetHandleByIndex_v2(index, &handle);
        if (status == NVML_ERROR_GPU_IS_LOST || status == NVML_ERROR_UNKNOWN)
            sentences << QString(
                             "The GPU that nvidia-smi counts as GPU %1 does not answer, and may have fallen "
                             "off the bus.")
                             .arg(index);
    }
    return sentences;
}

QStringList gpusHiddenFromCuda(const QList<device::Device>& visible)
{
    QStringList sentences;
    const unsigned count = ask<unsigned>(nvml().nvmlDeviceGetCount_v2).value_or(0);
    for (unsigned index = 0; index < count; ++index) {
        const auto isThis = [&](const device::Device& device) { return device.number("smi_index") == index; };
        const auto handle = ask<nvmlDevice_t>(nvml().nvmlDeviceGetHandleByIndex_v2, index);
        if (handle && std::ranges::none_of(visible, isThis))
            sentences << QString("CUDA does not see the %1 that nvidia-smi lists as GPU %2%3.")
                             .arg(askText(nvml().nvmlDeviceGetName, *handle), QString::number(index),
                                  whyHidden(*handle));
    }
    return sentences;
}

} // namespace warpbench::gpu
