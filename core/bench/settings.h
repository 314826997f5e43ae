#pragma once

#include "core/job/common_settings.h"
#include "core/job/setting_table.h"

namespace warpbench::bench {

const SettingTable& settingTable();

constexpr const char* jobKind = "bench";

struct Settings {
    QStringList benchmarks; ///< In the catalogue's order.
    DeviceChoice device;
    QString gpus;      ///< Empty for the one of `device`.
    double effort = 1; ///< Multiplies the time given to each measurement.
    double timeoutSeconds = usualTimeoutSeconds;
    bool isTraced = false;

    QJsonObject toJson() const { return settingTable().write(*this); }

    /// No names mean all benchmarks, and a figure's name means its benchmark. Throws for settings that make
    /// no sense.
    static Settings fromJson(const QJsonObject& json);
};

} // namespace warpbench::bench
