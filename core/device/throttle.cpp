#include "core/device/throttle.h"

#include <QLocale>

#include <algorithm>
#include <array>

namespace warpbench::device {
namespace {

struct Reason {
    std::uint64_t bit;
    const char* key;
    const char* words;
};

constexpr std::array reasons{
    Reason{Throttle::idle, "idle", nullptr},
    Reason{Throttle::clockSetting, "clock_setting", "a clock setting"},
    Reason{Throttle::powerCap, "power_limit", "the power limit"},
    Reason{Throttle::hardwareSlowdown, "hardware_slowdown", "the hardware's emergency slowdown"},
    Reason{Throttle::syncBoost, "sync_boost", "a slower GPU in its sync-boost group"},
    Reason{Throttle::heat, "heat", "heat"},
    Reason{Throttle::hardwareHeat, "overheating", "overheating"},
    Reason{Throttle::powerBrake, "power_brake", "the power supply's brake"},
    Reason{Throttle::displayClock, "display_clock", "the display's clock"},
    Reason{Throttle::boardLimit, "board_limit", "a limit of the board"},
    Reason{Throttle::reliability, "reliability", "the chip's voltage limit"},
    Reason{~(2 * Throttle::reliability - 1), "other", "a cause that Warpbench does not know"},
};

} // namespace

QStringList Throttle::keys() const
{
    QStringList found;
    for (const Reason& reason : reasons) {
        if ((bits & reason.bit) != 0)
            found << reason.key;
    }
    return found;
}

Throttle Throttle::fromKeys(const QStringList& keys)
{
    Throttle throttle;
    for (const Reason& reason : reasons)
        throttle.bits |= keys.contains(reason.key) ? reason.bit : 0;
    return throttle;
}

QString Throttle::causes() const
{
    QStringList found;
    for (const Reason& reason : reasons) {
        if ((bits & reason.bit) != 0 && reason.words)
            found << reason.words;
    }
    return QLocale(QLocale::English, QLocale::UnitedKingdom).createSeparatedList(found);
}

Throttle ThrottleFilter::lasting(Throttle seen)
{
    constexpr int neededReadings = 3;
    constexpr std::uint64_t fleeting = Throttle::hardwareSlowdown | Throttle::heat;
    m_readingsInARow = (seen.bits & fleeting) != 0 ? std::min(m_readingsInARow + 1, neededReadings) : 0;
    const bool hasCause = (seen.bits & (Throttle::hardwareHeat | Throttle::powerBrake)) != 0;
    return hasCause || m_readingsInARow == neededReadings ? seen : seen.only(~fleeting);
}

} // namespace warpbench::device
