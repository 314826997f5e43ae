#pragma once

#include "core/base/json.h"
#include "core/base/saturated.h"
#include "core/base/units.h"

#include <QJsonArray>

namespace warpbench::device {

/// What is known of one GPU and does not change from moment to moment.
/// resources/device_properties.tsv lists the keys. A property that the GPU does not report is absent.
struct Device {
    QJsonObject properties;

    int index() const { return properties["index"].toInt(); } ///< As CUDA counts, and --device.
    QString name() const { return text("name"); }
    QString shortName() const { return name().remove("NVIDIA ").remove("GeForce "); }
    QString label() const { return QString("GPU %1: %2").arg(QString::number(index()), name()); }

    int capability() const { return capabilityNumber(text("compute_capability")); }

    /// An architecture newer than the table is taken to have them.
    bool hasTensorCores() const { return number("peak_tensor_tflops") || text("architecture").isEmpty(); }

    /// Why Warpbench's kernels cannot run on it. Empty if they can.
    QString problem() const { return text("problem"); }

    QString text(const char* key) const { return properties[key].toString(); }
    bool flag(const char* key) const { return properties[key].toInt() != 0; }
    std::optional<double> number(const char* key) const { return numberIn(properties[key]); }

    /// The few properties that say which GPU this is.
    QJsonObject identity() const;

    /// For the environment of a run on it.
    QJsonObject versions() const;
};

QJsonArray toJson(const QList<Device>& devices);
QList<Device> devicesFromJson(const QJsonArray& json);

} // namespace warpbench::device
