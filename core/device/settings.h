#pragma once

#include "core/job/setting_table.h"

namespace warpbench::device {

const SettingTable& settingTable();

constexpr const char* jobKind = "devices";

/// What a job that looks at the GPUs is asked to do.
struct Settings {
    std::optional<int> gpuIndex; ///< Without it, all.
    bool watches = false;        ///< Otherwise it takes one reading of each GPU.
    double intervalSeconds = 1;
    double durationSeconds = 0; ///< 0 to watch until stopped.

    QJsonObject toJson() const { return settingTable().write(*this); }

    /// Throws for settings that make no sense.
    static Settings fromJson(const QJsonObject& json) { return settingTable().read<Settings>(json); }
};

} // namespace warpbench::device
