#include "core/base/units.h"
#include "core/bench/describe.h"
#include "core/bench/score.h"
#include "core/device/properties.h"

namespace warpbench::bench {
namespace {

using device::Device;
using device::Throttle;

bool isPowerLimitLowered(const Device& device)
{
    return device.number("power_limit_watts") &&
           device.number("power_limit_watts") < device.number("power_limit_default_watts");
}

bool isLow(const Score& score, const Device& device)
{
    if (score.peakKind.usualShare == 0)
        return false;
    // Small cards are built to run into their own power limit, far below the rated clock.
    if (score.point.throttle.bits == Throttle::powerCap && !isPowerLimitLowered(device) &&
        score.shareAtClock() >= score.peakKind.usualShare && score.share() > 0.4)
        return false;
    // The host link depends on the host, so another machine's figure says little about it.
    const bool isComparable =
        score.benchmark != "host-link" && Reference::closestTo(device.name()).gpuName == device.name();
    return score.share().value_or(1) < score.peakKind.usualShare ||
           (isComparable && score.point.median() < 0.88 * score.reference.value_or(0));
}

QString linkCause(const Outcome& outcome, const Device& device)
{
    const std::optional<double> actual = device::linkBandwidthGbs(outcome.linkGeneration, outcome.linkWidth);
    const std::optional<double> best = device.number("peak_link_gbs");
    if (!actual || !best)
        return {};
    if (*actual >= *best)
        return "The PCIe link ran at its full speed, so the host is the limit: its memory, a PCIe switch "
               "that is shared, or a virtual machine.";
    return QString(
               "The PCIe link ran at generation %1 ×%2, which carries %3, and the card can do %4. Check the "
               "slot, any riser, and the BIOS's PCIe settings.")
        .arg(outcome.linkGeneration.value_or(0))
        .arg(outcome.linkWidth.value_or(0))
        .arg(formatNumber(*actual, "GB/s"), formatNumber(*best, "GB/s"));
}

QString throttleCause(Throttle throttle, const Device& device)
{
    if (!throttle.slowsWork())
        return {};
    QString text = QString("The clock was held down by %1.").arg(throttle.causes());
    const double limit = device.number("power_limit_watts").value_or(0);
    const double usual = device.number("power_limit_default_watts").value_or(0);
    if (throttle.only(Throttle::powerCap).slowsWork() && isPowerLimitLowered(device))
        text += QString(" That limit is set to %1 W, and the card's default is %2 W.").arg(limit).arg(usual);
    if (throttle.only(Throttle::distress).slowsWork())
        text += " Check the cooling and the power supply.";
    return text;
}

/// For a figure that follows the clock, when that was well off the rated one.
QString clockRemark(const Score& score, const Device& device)
{
    const double clockMhz = score.point.clockMhz().value_or(0);
    const double ratedMhz = device.number("clock_rate_khz").value_or(0) / 1000;
    const std::optional<double> share = score.shareAtClock();
    if (!share || score.peakKind.usualShare == 0 || std::abs(clockMhz / ratedMhz - 1) < 0.03)
        return {};
    return QString("%1 ran at %2, not the rated %3, and reached %4 of the peak at that clock.")
        .arg(score.label, formatNumber(clockMhz, "MHz"), formatNumber(ratedMhz, "MHz"),
             formatPercent(*share));
}

QStringList standingCauses(const QList<Score>& low, const Device& device)
{
    QStringList causes;
    if (device.flag("mig_mode"))
        causes << "This is a MIG instance, which has only part of the card.";
    if (device.flag("display_active"))
        causes << "The GPU also drives a display.";
    if (device.capability() >= 100 && device.capability() < 120 && low.back().name == "tensor")
        causes << "This card's full tensor rate needs tcgen05 instructions, and the benchmark uses mma.";
    if (low.front().benchmark == "memory" && device.flag("ecc_enabled") &&
        device.number("global_memory_bus_width").value_or(0) < 1024)
        causes << "ECC is on, which takes some of the bandwidth of GDDR memory.";
    return causes;
}

QString lowText(const QList<Score>& low)
{
    QStringList items;
    for (const Score& score : low)
        items << QString("%1 (%2)").arg(score.label,
                                        score.share() ? formatPercent(score.share().value_or(0)) + " of peak"
                                                      : score.valueText());
    return QString("Lower than a healthy GPU should give: %1.").arg(items.join("; "));
}

/// The driver goes on naming the power limit for a while after it last bit, so a full clock overrules that.
Throttle throttleOf(const Outcome& outcome, const Device& device)
{
    const double fullMhz = 0.98 * device.number("clock_rate_khz").value_or(0) / 1000;
    Throttle all;
    for (const Series& series : outcome.series) {
        for (const Point& point : series.points) {
            const bool isAtFullClock = point.clockMhz() >= fullMhz;
            all.bits |= point.throttle.only(isAtFullClock ? ~Throttle::powerCap : ~std::uint64_t{0}).bits;
        }
    }
    return all;
}

} // namespace

QList<Notice> explain(const Outcome& outcome, const Device& device)
{
    if (!outcome.error.isEmpty())
        return {{true, "The benchmark failed. " + outcome.error}};
    if (!outcome.skipReason.isEmpty())
        return {{false, outcome.skipReason}};

    QList<Score> low;
    const Throttle throttle = throttleOf(outcome, device);
    QStringList causes{throttleCause(throttle, device)};
    for (const Score& score : scoresOf(outcome, device)) {
        causes << clockRemark(score, device);
        if (isLow(score, device))
            low << score;
    }
    if (!outcome.otherProcesses.isEmpty())
        causes << QString("The GPU was shared with %1.").arg(outcome.otherProcesses.join(", "));
    if (!low.isEmpty())
        causes << linkCause(outcome, device) << standingCauses(low, device);
    causes.removeAll(QString());
    if (!low.isEmpty() && causes.isEmpty())
        causes << "The driver shows no cause. The health test looks for faults.";
    if (!low.isEmpty())
        causes.prepend(lowText(low));

    QList<Notice> notices;
    const bool isInDoubt =
        !low.isEmpty() || !outcome.otherProcesses.isEmpty() || throttle.only(Throttle::distress).slowsWork();
    if (!causes.isEmpty())
        notices << Notice{isInDoubt, causes.join(' ')};
    for (const QString& note : outcome.notes)
        notices << Notice{false, note};
    return notices;
}

} // namespace warpbench::bench
