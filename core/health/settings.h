#pragma once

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

    QJsonObject toJson() const { return settingTable().write(*this); }

    /// Throws for settings that make no sense.
    static Settings fromJson(const QJsonObject& json) { return settingTable().read<Settings>(json); }
};

} // namespace warpbench::health
