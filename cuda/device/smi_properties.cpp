#include "cuda/device/smi_properties.h"

#include "core/base/process.h"

#include <QStandardPaths>
#include <QXmlStreamReader>

namespace warpbench::gpu {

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

} // namespace warpbench::gpu
