#include "core/device/device.h"

namespace warpbench::device {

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
