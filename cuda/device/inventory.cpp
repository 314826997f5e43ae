#include "cuda/device/inventory.h"

#include "core/base/parallel.h"
#include "core/base/process.h"
#include "core/device/concerns.h"
#include "core/device/properties.h"
#include "cuda/device/nvml.h"
#include "cuda/device/sensors.h"
#include "cuda/driver/card.h"

#include <QStandardPaths>
#include <QUuid>
#include <QXmlStreamReader>

namespace warpbench::gpu {
namespace {

/// Adds the few fixed properties that nvidia-smi prints and that NVML's public interface has no call for.
/// Where nvidia-smi is missing or does not answer, they stay absent.
void addSmiProperties(device::Device& device)
{
    constexpr double patienceSeconds = 5;
    static const QStringList keys{"gpu_part_number", "gpu_fru_part_number", "sparse_operation_mode"};
    if (!device.number("smi_index"))
        return;
    // Given only a name, Windows would first look in the current folder.
    const QString program = QStandardPaths::findExecutable("nvidia-smi");
    if (program.isEmpty())
        return;
    QXmlStreamReader xml(
        runProcess({program, {"-q", "-x", "-i", device.text("pci_address")}, patienceSeconds}, {}).output);
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement || !keys.contains(xml.name()))
            continue;
        const QString key = xml.name().toString();
        if (const QString value = xml.readElementText(); value != "N/A")
            device.properties[key] = value;
    }
}

using device::Device;

/// Also those of a driver that is newer than this program. It refuses numbers that it does not know.
void addAttributes(const Card& card, Device& device)
{
    const int numbersToTry = isDriverNewerThanBuild() ? 256 : CU_DEVICE_ATTRIBUTE_MAX;
    for (int attribute = 1; attribute < numbersToTry; ++attribute) {
        int value = 0;
        if (driver().cuDeviceGetAttribute.status(&value, static_cast<CUdevice_attribute>(attribute),
                                                 card.handle()) == CUDA_SUCCESS)
            device.properties[device::attributeKey(attribute)] = value;
    }
    // The driver has no way to say that it does not know these.
    for (const char* key : {"clock_rate_khz", "memory_clock_rate_khz", "global_memory_bus_width"}) {
        if (device.number(key) == 0)
            device.properties.remove(key);
    }
}

void addPeers(const Card& card, Device& device)
{
    QJsonArray peers;
    for (int other = 0; other < Card::count(); ++other) {
        if (other != card.index() && card.canAccess(other))
            peers << other;
    }
    device.properties["peer_access"] = peers;
    device.properties["gpus_in_machine"] =
        std::max(Card::count(), static_cast<int>(ask<unsigned>(nvml().nvmlDeviceGetCount_v2).value_or(0)));
}

void addUuid(const Card& card, Device& device)
{
    CUuuid uuid{};
    if (driver().cuDeviceGetUuid.status(&uuid, card.handle()) == CUDA_SUCCESS)
        device.properties["uuid"] =
            (device.flag("mig_mode") ? "MIG-" : "GPU-") +
            QUuid::fromRfc4122(QByteArrayView(uuid.bytes, sizeof(uuid.bytes))).toString(QUuid::WithoutBraces);
}

/// A GPU that cannot even be asked its name must not hide the others.
device::Survey inspectAll()
{
    device::Survey survey;
    for (int index = 0; index < Card::count(); ++index) {
        try {
            survey.devices << inspectDevice(index);
        } catch (const Error& error) {
            survey.unresponsive
                << QString("GPU %1 does not answer. %2").arg(QString::number(index), error.message());
        }
    }
    if (survey.devices.isEmpty())
        throw Error(ErrorCode::NoGpu, survey.unresponsive.value(0));
    if (survey.unresponsive.isEmpty())
        survey.unresponsive = lostGpus();
    for (const QString& sentence : survey.unresponsive)
        survey.notices << Notice{true, sentence};
    for (const QString& sentence : gpusHiddenFromCuda(survey.devices))
        survey.notices << Notice{false, sentence};
    return survey;
}

} // namespace

Device inspectDevice(int index)
{
    const Card card(index);
    std::size_t memoryBytes = 0;
    driver().cuDeviceTotalMem(&memoryBytes, card.handle());
    Device device{{{"index", index},
                   {"name", card.name()},
                   {"compute_capability", card.computeCapability()},
                   {"memory_bytes", static_cast<qint64>(memoryBytes)},
                   {"driver_cuda_version", driverCudaVersion()}}};
    addAttributes(card, device);
    addPeers(card, device);
    if (const QString address = Card::pciAddressOf(index); !address.isEmpty())
        device.properties["pci_address"] = address;
    addNvmlProperties(device);
    addNvmlLinks(device);
    if (Sensors(device).isLost())
        device.properties["lost"] = 1;
    addUuid(card, device);
    device::addPeaks(device);
    try {
        device.properties["kernels_cuda"] = QString::number(card.kernels().cuda);
    } catch (const Error& error) {
        device.properties["problem"] = error.messageAndAdvice().simplified();
    }
    return device;
}

device::Survey takeInventory(std::optional<int> index)
{
    device::Survey survey;
    try {
        survey = index ? device::Survey{{inspectDevice(*index)}, {}, {}} : inspectAll();
    } catch (const Error& error) {
        const QStringList hidden = index ? QStringList() : lostGpus() + gpusHiddenFromCuda({});
        throw Error(ErrorCode::NoGpu, (QStringList{error.message()} + hidden).join(' '), error.advice());
    }
    parallelFor(static_cast<std::size_t>(survey.devices.size()),
                [devices = survey.devices.data()](std::size_t i) { addSmiProperties(devices[i]); });
    QStringList problems;
    for (const Device& device : survey.devices)
        problems << Sensors(device).problem();
    problems.removeDuplicates();
    problems.removeAll(QString());
    for (const QString& problem : problems)
        survey.notices << Notice{true, problem};
    for (const Device& device : survey.devices) {
        for (const auto& [isWarning, text] : device::concernsAbout(device, device))
            survey.notices << Notice{isWarning,
                                     QString("GPU %1: %2").arg(QString::number(device.index()), text)};
    }
    return survey;
}

} // namespace warpbench::gpu
