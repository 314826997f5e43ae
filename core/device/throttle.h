#pragma once

#include <QStringList>

#include <cstdint>

namespace warpbench::device {

/// Why a GPU's clock is below its highest. The bits are NVML's.
struct Throttle {
    static constexpr std::uint64_t idle = 0x1;
    static constexpr std::uint64_t clockSetting = 0x2;
    static constexpr std::uint64_t powerCap = 0x4;
    static constexpr std::uint64_t hardwareSlowdown = 0x8;
    static constexpr std::uint64_t syncBoost = 0x10;
    static constexpr std::uint64_t heat = 0x20;
    static constexpr std::uint64_t hardwareHeat = 0x40;
    static constexpr std::uint64_t powerBrake = 0x80;
    static constexpr std::uint64_t displayClock = 0x100;
    static constexpr std::uint64_t boardLimit = 0x200;
    static constexpr std::uint64_t reliability = 0x400;

    /// Those that point to trouble with cooling or the power supply.
    static constexpr std::uint64_t distress = hardwareSlowdown | heat | hardwareHeat | powerBrake;

    /// Those that a sound card meets under load.
    static constexpr std::uint64_t byDesign = powerCap | displayClock | boardLimit | reliability;

    std::uint64_t bits = 0;

    Throttle only(std::uint64_t mask) const { return {bits & mask}; }
    bool slowsWork() const { return (bits & ~idle) != 0; }

    QStringList keys() const; ///< For JSON and CSV.
    static Throttle fromKeys(const QStringList& keys);

    /// Such as "the power limit and heat". Idling is no cause.
    QString causes() const;
};

/// Takes one GPU's readings in turn, and drops what is only passing. The hardware's slowdown also shows
/// during a change of clock, and the driver's for heat comes and goes on cards that are cool.
class ThrottleFilter {
public:
    Throttle lasting(Throttle seen);

private:
    int m_readingsInARow = 0;
};

} // namespace warpbench::device
