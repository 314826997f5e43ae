#pragma once

#include <QJsonObject>

#include <cstdint>
#include <optional>

namespace warpbench {
class SettingTable;
}

namespace warpbench::health {

constexpr const char* jobKind = "health";

/// A bit that the test flips itself, once, to show that it would notice.
enum class PlantedFault : std::uint8_t { None, Memory, Compute };

struct Settings {
    std::optional<int> gpuIndex; ///< Without it, the first that is usable.
    double durationSeconds = 60; ///< A quarter goes to the memory patterns, and the rest to the stress.
    PlantedFault plantedFault = PlantedFault::None;

    QJsonObject toJson() const;

    /// Throws for settings that make no sense.
    static Settings fromJson(const QJsonObject& json);
};

const SettingTable& settingTable();

} // namespace warpbench::health
