#include "core/device/device.h"

#include <QRegularExpression>

namespace warpbench::device {

QString Device::fullLabel() const
{
    const auto part = [this](const char* name, const char* key) {
        return text(key).isEmpty() ? QString() : name + text(key);
    };
    const QString parts = joinedParts({part("PCI ", "pci_address"), part("serial ", "serial_number")}, ", ");
    return QString("GPU %1").arg(index()) + (parts.isEmpty() ? "" : " (" + parts + ')');
}

bool Device::isLaptop() const
{
    static const QRegularExpression mobile(R"(Laptop|Max-Q Design|\bMX\d)");
    return name().contains(mobile);
}

QJsonObject Device::identity() const
{
    QJsonObject json;
    for (const char* key : {"index", "name", "compute_capability", "memory_bytes", "multiprocessors"})
        json[key] = properties[key];
    return json;
}

QJsonObject Device::versions() const
{
    QJsonObject json{{"gpu", name()},
                     {"compute_capability", text("compute_capability")},
                     {"driver_cuda", text("driver_cuda_version")}};
    if (properties.contains("driver_version"))
        json["driver"] = text("driver_version");
    if (properties.contains("kernels_cuda"))
        json["kernels_cuda"] = text("kernels_cuda");
    return json;
}

QString leftOutText(int gpuCount)
{
    if (gpuCount == 0)
        return {};
    return QString(" %1 left out: --gpus all tests every GPU that CUDA sees.")
        .arg(formatCount(gpuCount, "other GPU was", "other GPUs were"));
}

QJsonArray toJson(const QList<Device>& devices)
{
    QJsonArray json;
    for (const Device& device : devices)
        json << device.properties;
    return json;
}

QList<Device> devicesFromJson(const QJsonArray& json)
{
    QList<Device> devices;
    for (const QJsonValue device : json)
        devices << Device{device.toObject()};
    return devices;
}

} // namespace warpbench::device
