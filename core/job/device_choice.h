#pragma once

#include <QJsonValue>
#include <QString>

#include <cstdint>
#include <optional>

namespace warpbench {

/// Where a job should run: what --device says.
struct DeviceChoice {
    enum class Kind : std::uint8_t { Auto, Cpu, Gpu };

    Kind kind = Kind::Auto;
    std::optional<int> gpuIndex; ///< Without it, the first GPU that is usable.

    /// Reads auto, cpu, gpu or an index. Throws for anything else.
    static DeviceChoice parse(const QString& text);

    QString toString() const;

    QJsonValue toJson() const { return toString(); }
    static DeviceChoice fromJson(const QJsonValue& json) { return parse(json.toString()); }
};

} // namespace warpbench
