#include "core/base/file_names.h"
#include "core/device/links.h"
#include "cuda/device/inventory.h"
#include "cuda/device/nvml.h"
#include "cuda/driver/card.h"

#include <QFileInfo>

namespace warpbench::gpu {
namespace {

using device::Device;
using device::NvLink;

// NVML_FI_DEV_NVLINK_GET_SPEED, NVML_FI_DEV_NVLINK_COUNT_RCV_ERRORS and
// NVML_FI_DEV_NVLINK_COUNT_LINK_RECOVERY_EVENTS, which not all headers of CUDA 12 have.
constexpr unsigned speedField = 164;
constexpr unsigned receiveErrorsField = 208;
constexpr unsigned recoveriesField = 215;

/// NVML often gives the card's own width, whatever the slot has. Linux knows the port above it. Elsewhere
/// there is only the link as it is, which in a laptop is as wide as it is wired. Desktops and clouds often
/// give a card half its lanes, unless it is one of the largest. 0 if it is not known.
unsigned slotWidth(const Device& device, nvmlDevice_t handle)
{
    constexpr int passedThrough = 1;
    const unsigned now = ask<unsigned>(nvml().nvmlDeviceGetCurrPcieLinkWidth, handle).value_or(0);
    const bool isSlotHidden =
        device.number("driver_model") == 0 || device.number("virtualisation") == passedThrough;
    if (device.isLaptop() || (isSlotHidden && !device.hasHbm() && device.number("pcie_width_max") == 2 * now))
        return now;
    const QString folder =
        QFileInfo("/sys/bus/pci/devices/" + device.text("pci_address").toLower()).canonicalPath();
    return folder.isEmpty() || isSlotHidden ? 0
                                            : readFileStart(folder + "/max_link_width").trimmed().toUInt();
}

void addPcie(Device& device, nvmlDevice_t handle)
{
    for (const auto& [key, function] :
         {std::pair{"pcie_generation_of_card", nvml().nvmlDeviceGetGpuMaxPcieLinkGeneration},
          {"pcie_generation_max", nvml().nvmlDeviceGetMaxPcieLinkGeneration},
          {"pcie_width_max", nvml().nvmlDeviceGetMaxPcieLinkWidth}}) {
        if (const unsigned value = ask<unsigned>(function, handle).value_or(0); value > 0)
            device.properties[key] = static_cast<int>(value);
    }
    if (const unsigned width = slotWidth(device, handle);
        width > 0 && width < device.number("pcie_width_max")) {
        device.properties["pcie_width_of_card"] = device.properties.value("pcie_width_max");
        device.properties["pcie_width_max"] = static_cast<int>(width);
    }
}

void addPciePaths(Device& device, nvmlDevice_t handle)
{
    static const QHash<int, const char*> names{
        {NVML_TOPOLOGY_INTERNAL, "PIX"},   {NVML_TOPOLOGY_SINGLE, "PIX"}, {NVML_TOPOLOGY_MULTIPLE, "PXB"},
        {NVML_TOPOLOGY_HOSTBRIDGE, "PHB"}, {NVML_TOPOLOGY_NODE, "NODE"},  {NVML_TOPOLOGY_SYSTEM, "SYS"}};
    QJsonArray paths;
    for (int other = 0; other < Card::count(); ++other) {
        nvmlDevice_t peer = nvmlDeviceAt(Card::pciAddressOf(other));
        if (!peer || peer == handle)
            continue;
        const auto level =
            ask<nvmlGpuTopologyLevel_t>(nvml().nvmlDeviceGetTopologyCommonAncestor, handle, peer);
        if (level && names.contains(*level))
            paths << QJsonObject{{"gpu", other}, {"path", names[*level]}};
    }
    if (!paths.isEmpty())
        device.properties["pcie_paths"] = paths;
}

QString remoteOf(nvmlDevice_t handle, unsigned link)
{
    if (ask<nvmlIntNvLinkDeviceType_t>(nvml().nvmlDeviceGetNvLinkRemoteDeviceType, handle, link) ==
        NVML_NVLINK_DEVICE_TYPE_SWITCH)
        return NvLink::toSwitch;
    const auto pci = ask<nvmlPciInfo_t>(nvml().nvmlDeviceGetNvLinkRemotePciInfo_v2, handle, link);
    return pci ? QString::asprintf("%04X:%02X:%02X.0", pci->domain, pci->bus, pci->device) : QString();
}

/// From Blackwell on, the counters are others.
std::optional<double> errorsOf(nvmlDevice_t handle, unsigned link)
{
    std::optional<double> sum;
    for (const auto counter : {NVML_NVLINK_ERROR_DL_REPLAY, NVML_NVLINK_ERROR_DL_RECOVERY,
                               NVML_NVLINK_ERROR_DL_CRC_FLIT, NVML_NVLINK_ERROR_DL_CRC_DATA}) {
        if (const auto count =
                ask<unsigned long long>(nvml().nvmlDeviceGetNvLinkErrorCounter, handle, link, counter))
            sum = sum.value_or(0) + static_cast<double>(*count);
    }
    for (const unsigned field : {receiveErrorsField, recoveriesField}) {
        if (const std::optional<double> count = askField(handle, field, link))
            sum = sum.value_or(0) + *count;
    }
    return sum;
}

void addNvLinks(Device& device, nvmlDevice_t handle)
{
    QList<NvLink> links;
    for (unsigned number = 0; number < NVML_NVLINK_MAX_LINKS; ++number) {
        const auto state = ask<nvmlEnableState_t>(nvml().nvmlDeviceGetNvLinkState, handle, number);
        const bool isUp = state == NVML_FEATURE_ENABLED;
        if (state)
            links << NvLink{static_cast<int>(number), isUp, isUp ? remoteOf(handle, number) : QString(),
                            errorsOf(handle, number)};
    }
    if (!links.isEmpty())
        device.properties["nvlinks"] = encode(links);
    const auto up = std::ranges::find_if(links, &NvLink::isUp);
    if (up == links.end())
        return;
    const double megabytes = std::max(askField(handle, NVML_FI_DEV_NVLINK_SPEED_MBPS_COMMON),
                                      askField(handle, speedField, static_cast<unsigned>(up->number)))
                                 .value_or(0);
    if (megabytes > 0)
        device.properties["nvlink_gbs"] = megabytes / 1000;
}

} // namespace

void addNvmlLinks(Device& device)
{
    nvmlDevice_t handle = nvmlDeviceAt(device.text("pci_address"));
    if (!handle || device.flag("integrated"))
        return;
    addPcie(device, handle);
    addPciePaths(device, handle);
    addNvLinks(device, handle);
}

} // namespace warpbench::gpu
