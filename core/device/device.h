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

    /// What a vendor needs to find it: GPU 3 (PCI 0000:5d:00.0, serial 1654422004321).
    QString fullLabel() const;

    /// The types that its tensor cores multiply, such as BF16.
    QStringList tensorTypes() const { return properties["tensor_types"].toVariant().toStringList(); }

    bool isLaptop() const;

    /// As the largest chip of each generation has, from Volta on.
    bool hasHbm() const { return QList{70, 80, 90, 100, 103}.contains(capability()); }

    /// How many of its machine's GPUs a test of that many leaves out.
    int gpusLeftOut(qsizetype tested = 1) const
    {
        return std::max(0, properties["gpus_in_machine"].toInt() - static_cast<int>(tested));
    }

    /// Whether a desktop draws on it. Under WDDM that goes for any card, with a display or without.
    bool servesDesktop() const { return flag("display_active") || number("driver_model") == 0; }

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

/// A sentence that begins with a blank, to follow a verdict. Empty for none.
QString leftOutText(int gpuCount);

QJsonArray toJson(const QList<Device>& devices);
QList<Device> devicesFromJson(const QJsonArray& json);

} // namespace warpbench::device
