#pragma once

#include "core/job/common_settings.h"
#include "core/job/setting_table.h"

namespace warpbench::health {

const SettingTable& settingTable();

constexpr const char* jobKind = "health";

/// A bit that the test flips itself, once, to show that it would notice.
enum class PlantedFault : std::uint8_t { None, Memory, Compute };

struct Settings {
    std::optional<int> gpuIndex; ///< Without it, the first that is usable.
    double durationSeconds = 60; ///< A quarter goes to the memory patterns, and the rest to the stress.
    PlantedFault plantedFault = PlantedFault::None;
    QString gpus = {}; ///< Empty for the one of `gpuIndex`.
    double timeoutSeconds = usualTimeoutSeconds;

    QJsonObject toJson() const { return settingTable().write(*this); }

    /// Throws for settings that make no sense.
    static Settings fromJson(const QJsonObject& json);
};

} // namespace warpbench::health
