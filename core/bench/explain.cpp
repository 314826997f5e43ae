#include "core/base/units.h"
#include "core/bench/describe.h"
#include "core/bench/score.h"

namespace warpbench::bench {
namespace {

using device::Device;
using device::Throttle;

bool isPowerLimitLowered(const Device& device)
{
    return device.number("power_limit_watts") &&
           device.number("power_limit_watts") < device.number("power_limit_default_watts");
}

/// A laptop is built to run into its limit for heat as well.
std::uint64_t limitsByDesign(const Device& device)
{
    return Throttle::byDesign | (device.isLaptop() ? Throttle::heat : 0);
}

/// Small cards are built to run into their own limits, far below the rated clock. Without NVML there is no
/// telling what lowered it.
bool isHeldByDesign(const Score& score, const Device& device)
{
    constexpr double smallWatts = 150;
    const double leastShareOfRated = device.number("power_limit_watts") <= smallWatts ? 0.25 : 0.4;
    const Throttle seen = score.point.throttle;
    const bool hasSoundCause = seen.slowsWork() ? seen.only(~limitsByDesign(device)).bits == 0
                                                : device.text("driver_version").isEmpty();
    return hasSoundCause && !isPowerLimitLowered(device) && score.shareAtClock() >= score.leastShare &&
           score.share() > leastShareOfRated;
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
    return QString("The PCIe link ran at generation %1 ×%2, which carries %3, and card and slot allow %4. "
                   "Check the "
                   "slot, any riser, and the BIOS's PCIe settings.")
        .arg(outcome.linkGeneration.value_or(0))
        .arg(outcome.linkWidth.value_or(0))
        .arg(formatNumber(*actual, "GB/s"), formatNumber(*best, "GB/s"));
}

QString slotRemark(const Outcome& outcome, const Device& device)
{
    if (outcome.benchmark != "host-link" || !device.number("peak_link_gbs"))
        return {};
    const double generation = device.number("pcie_generation_max").value_or(0);
    const double width = device.number("pcie_width_max").value_or(0);
    const double ownGeneration = std::max(generation, device.number("pcie_generation_of_card").value_or(0));
    const double ownWidth = device.number("pcie_width_of_card").value_or(width);
    if (ownGeneration == generation && ownWidth == width)
        return {};
    return QString("The peak is that of PCIe generation %1 ×%2, which this slot gives. The card could do "
                   "generation %3 ×%4.")
        .arg(generation)
        .arg(width)
        .arg(ownGeneration)
        .arg(ownWidth);
}

bool isInDistress(Throttle throttle, const Device& device)
{
    return throttle.only(Throttle::distress & ~limitsByDesign(device)).slowsWork();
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
    if (isInDistress(throttle, device))
        text += " Check the cooling and the power supply.";
    return text;
}

/// For the figures that follow the clock, when that was well off the rated one.
QString clockRemark(const QList<Score>& scores, const Device& device)
{
    const double ratedMhz = device.number("clock_rate_khz").value_or(0) / 1000;
    QStringList items;
    for (const Score& score : scores) {
        const double clockMhz = score.point.clockMhz().value_or(0);
        const std::optional<double> share = score.shareAtClock();
        if (share && score.leastShare > 0 && std::abs(clockMhz / ratedMhz - 1) >= 0.03)
            items << QString("%1 reached %2 at %3")
                         .arg(score.label, formatPercent(*share), formatNumber(clockMhz, "MHz"));
    }
    if (items.isEmpty())
        return {};
    return QString("The clock was not the rated %1. Against the peak at its own clock, %2.")
        .arg(formatNumber(ratedMhz, "MHz"), items.join("; "));
}

QStringList standingCauses(const QList<Score>& low, const Device& device)
{
    QStringList causes;
    if (device.flag("mig_mode"))
        causes << "This is a MIG instance, which has only part of the card.";
    if (device.flag("display_active"))
        causes << "The GPU also drives a display.";
    if (low.front().benchmark == "memory" && device.flag("ecc_enabled") &&
        device.number("global_memory_bus_width").value_or(0) < 1024)
        causes << "ECC is on, which takes some of the bandwidth of GDDR memory.";
    return causes;
}

/// By the measure that it falls short of.
QString shortfallOf(const Score& score)
{
    const std::optional<double> share = score.share();
    if (share && *share < score.leastShare)
        return formatPercent(*share) + " of peak";
    return QString("%1, where the reference card gives %2")
        .arg(score.valueText(), formatNumber(score.reference.value_or(0), score.unit.symbol));
}

QString lowText(const QList<Score>& low)
{
    QStringList items;
    for (const Score& score : low)
        items << QString("%1 (%2)").arg(score.label, shortfallOf(score));
    const bool isLink = low.front().benchmark == "host-link" || low.front().benchmark == "peer";
    return QString("Lower than %1 should give: %2.")
        .arg(isLink ? "the link" : "a healthy GPU", items.join("; "));
}

QStringList unjudgedRemarks(const QList<Score>& scores)
{
    QMap<QString, QStringList> labels;
    for (const Score& score : scores) {
        if (!score.whyUnjudged.isEmpty())
            labels[score.whyUnjudged] << score.label;
    }
    QStringList remarks;
    for (const auto& [reason, names] : labels.asKeyValueRange())
        remarks << QString("No verdict, since %1: %2.").arg(reason, names.join("; "));
    return remarks;
}

/// The driver goes on naming the power limit for a while after it last bit, so a full clock overrules that.
Throttle throttleOf(const Outcome& outcome, const Device& device)
{
    const double fullMhz = 0.98 * device.number("clock_rate_khz").value_or(0) / 1000;
    Throttle all;
    for (const Series& series : outcome.series) {
        for (const Point& point : series.points) {
            const bool isAtFullClock = point.clockMhz() >= fullMhz;
            all.bits |= point.throttle.only(isAtFullClock ? ~Throttle::byDesign : ~std::uint64_t{0}).bits;
        }
    }
    return all;
}

} // namespace

bool isLow(const Score& score, const Device& device)
{
    if (score.leastShare == 0 || isHeldByDesign(score, device))
        return false;
    // Links depend on the machine, so another one's figure says little about them.
    const bool isComparable = score.benchmark != "host-link" && score.benchmark != "peer" &&
                              Reference::closestTo(device.name()).gpuName == device.name();
    return score.share().value_or(1) < score.leastShare ||
           (isComparable && score.point.median() < 0.88 * score.reference.value_or(0));
}

QList<Notice> explain(const Outcome& outcome, const Device& device, const Excuse& isExcused)
{
    if (!outcome.error.isEmpty())
        return {{true, "The benchmark failed. " + outcome.error}};
    if (!outcome.obstacle.isEmpty())
        return {{true, "The benchmark did not run. " + outcome.obstacle}};
    if (!outcome.skipReason.isEmpty())
        return {{false, outcome.skipReason}};

    QList<Score> low;
    const Throttle throttle = throttleOf(outcome, device);
    QStringList causes{throttleCause(throttle, device)};
    const QList<Score> scores = scoresOf(outcome, device);
    for (const Score& score : scores) {
        if (isLow(score, device) && !(isExcused && isExcused(score)))
            low << score;
    }
    if (!outcome.otherProcesses.isEmpty())
        causes << QString("The GPU was shared with %1.").arg(outcome.otherProcesses.join(", "));
    if (!low.isEmpty())
        causes << linkCause(outcome, device) << standingCauses(low, device);
    causes.removeAll(QString());
    if (!low.isEmpty() && causes.isEmpty())
        causes << "The driver shows no cause.";
    if (!low.isEmpty())
        causes.prepend(lowText(low));

    QList<Notice> notices;
    const bool isInDoubt =
        !low.isEmpty() || !outcome.otherProcesses.isEmpty() || isInDistress(throttle, device);
    if (!causes.isEmpty())
        notices << Notice{isInDoubt, causes.join(' ')};
    for (const QString& note : outcome.notes + unjudgedRemarks(scores) +
                                   QStringList{clockRemark(scores, device), slotRemark(outcome, device)}) {
        if (!note.isEmpty())
            notices << Notice{false, note};
    }
    return notices;
}

QString doubtAbout(const Outcome& outcome, const Device& device, const Excuse& isExcused)
{
    const Notice first = explain(outcome, device, isExcused).value(0);
    return first.isWarning ? first.text : QString();
}

} // namespace warpbench::bench
