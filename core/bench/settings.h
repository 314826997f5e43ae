#pragma once

#include "core/job/device_choice.h"

#include <QJsonObject>
#include <QStringList>

namespace warpbench {
class SettingTable;
}

namespace warpbench::bench {

constexpr const char* jobKind = "bench";

struct Settings {
    QStringList benchmarks; ///< In the catalogue's order.
    DeviceChoice device;
    double effort = 1; ///< Multiplies the time given to each measurement.
    bool isTraced = false;

    QJsonObject toJson() const;

    /// No names mean all benchmarks, and a figure's name means its benchmark. Throws for settings that make
    /// no sense.
    static Settings fromJson(const QJsonObject& json);
};

const SettingTable& settingTable();

} // namespace warpbench::bench
