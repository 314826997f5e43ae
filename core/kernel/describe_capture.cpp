#include "core/base/statistics.h"
#include "core/base/units.h"
#include "core/kernel/describe.h"

#include <cmath>

namespace warpbench::kernel {
namespace {

/// Why the program's time is not the replay's.
QString timeExplanation(const Origin& origin, const Measurement& replay, const device::Device& device)
{
    constexpr double agreement = 0.05;
    constexpr double startMs = 0.002;
    if (!origin.timeMs || replay.coldMs.isEmpty())
        return {};
    const double timeMs = *origin.timeMs;
    const double coldMs = medianOf(replay.coldMs);
    const double hotMs = replay.hotMs.isEmpty() ? coldMs : medianOf(replay.hotMs);
    const QString lead =
        QString("%1 it took %2")
            .arg(origin.isTimeTraced ? "In the trace" : "While it was captured", formatMilliseconds(timeMs));
    if (std::abs(coldMs / timeMs - 1) <= agreement)
        return lead + ", within 5% of the cold replay.";
    if (std::abs(hotMs / timeMs - 1) <= agreement)
        return lead + ", within 5% of the hot replay, so its data was probably in the L2 cache.";
    if (timeMs > hotMs && timeMs < coldMs)
        return lead +
               ", between the hot and the cold replay, so some of its data was probably in the L2 cache.";
    if (std::min(std::abs(timeMs - coldMs), std::abs(timeMs - hotMs)) < startMs)
        return lead +
               ". CUPTI and the replay's timer count the start of a kernel differently, by up to 2 µs.";
    const double cacheMs = device.number("l2_cache_size").value_or(0) /
                           device.number("peak_memory_gbs").value_or(INFINITY) / 1e6;
    if (timeMs < coldMs && coldMs - timeMs < cacheMs)
        return lead + QString(". The L2 cache can account for up to %1: in the program it may have held some "
                              "of the input, and had less data to write back.")
                          .arg(formatMilliseconds(cacheMs));
    if (origin.hasManagedMemory && timeMs > coldMs)
        return lead + ". It used managed memory, whose pages may have had to move. The replay has them all "
                      "on the GPU.";
    return lead + (timeMs > coldMs
                       ? ", longer than the replay. The likely causes are other work on the GPU, a lower "
                         "clock under the program's load, and a first launch."
                       : ", less than the replay. The likely cause is a higher clock.");
}

} // namespace

void describeOrigin(Description& description, const Lab& lab)
{
    const Origin& origin = lab.origin;
    const Measurement& replay = lab.isReplay() ? lab.release : lab.original;
    const std::optional<double> ownMs =
        lab.tuning.spaceSize > 0 ? lab.tuning.winners().value(0).timeMs() : lab.release.timeMs();
    if (const std::optional<double> originalMs = lab.original.timeMs())
        description.figures << Figure{
            "Original", formatMilliseconds(*originalMs),
            ownMs ? QString("yours is %1 times as fast").arg(*originalMs / *ownMs, 0, 'f', 2) : "cold"};
    else if (origin.timeMs && lab.isReplay() && replay.isRight())
        description.figures << Figure{origin.isTimeTraced ? "In the trace" : "In the program",
                                      formatMilliseconds(*origin.timeMs), "one launch"};
    const QList<Fact> facts{
        {"Kernel", elided(origin.resources.name, 300)},
        {"From", QString("Launch %1 in %2").arg(formatCount(origin.launchNumber), origin.program)},
        {"Memory", QString("%1 kept, of the %2 that it could reach")
                       .arg(formatBytes(origin.keptBytes), formatBytes(origin.reachedBytes))}};
    description.topics << Topic{
        "Capture", timeExplanation(origin, replay, lab.device), {}, toTable({"Launch", facts})};
}

} // namespace warpbench::kernel
