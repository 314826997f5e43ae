#include "core/kernel/counters/bound.h"

#include "core/base/units.h"

namespace warpbench::kernel {
namespace {

using Flaw = Bound::Flaw;

constexpr double leastStake = 0.25;
constexpr double busyShare = 0.6; ///< Below it no unit counts as the bound, as in Nsight Compute.
constexpr double launchMs = 0.004;

double ratio(double part, double whole)
{
    return whole > 0 ? std::clamp(part / whole, 0.0, 1.0) : 0;
}

double highestShare(const QList<Metric>& metrics, const Counters& counters)
{
    return counters[ranked(metrics, counters).value(0).name] / 100;
}

QString lowered(const QString& label)
{
    return label.size() > 1 && (label[1].isLower() || label[1] == ' ')
               ? label.front().toLower() + label.sliced(1)
               : label;
}

/// `unusedShare` is of the busiest unit, if that is known.
Flaw smallGrid(const Lab& lab, double unusedShare)
{
    const double multiprocessors = lab.device.number("multiprocessors").value_or(0);
    const double blocks = lab.release.blocks;
    const double room = multiprocessors * std::max(1, lab.resources().occupancy.blocks);
    const double stake =
        std::max(1 - ratio(blocks, multiprocessors),
                 unusedShare > 1 - busyShare && 4 * blocks < room && lab.release.timeMs() > 5 * launchMs
                     ? (1 - ratio(blocks, room)) * unusedShare
                     : 0);
    return {"small_grid", "A small grid",
            QString("it has %1, and the %2 multiprocessors have room for %3")
                .arg(formatCount(qRound64(blocks), "block", "blocks"), formatCount(multiprocessors),
                     formatCount(room)),
            "Launch more blocks, each with less of the work.", multiprocessors > 0 && blocks > 0 ? stake : 0};
}

Flaw localMemory(const Resources& kernel, const QString& evidence, double stake)
{
    // The compiler's report of spills is not at hand for a captured kernel.
    return {"spills", kernel.spillStoreBytes > 0 ? "Spilled registers" : "Local memory", evidence,
            "Allow more registers through __launch_bounds__, hold fewer values at once, and index arrays "
            "only with constants.",
            stake};
}

Flaw lowOccupancy(const Occupancy& occupancy, double stake)
{
    return {"low_occupancy", "Low occupancy", "it is " + occupancy.text(),
            QString("Change its %1, so that more warps hide each other's waits.").arg(occupancy.limit),
            occupancy.blocks > 0 && occupancy.share < 0.4 ? stake : 0};
}

/// A flaw counts for as much as the units that it loads are the busy ones.
QList<Flaw> flawsByCounters(const Lab& lab)
{
    const Counters& counters = lab.release.counters;
    const Symptoms symptoms(counters);
    const double busiest = highestShare(unitMetrics(), counters);
    const auto weightOf = [&](qsizetype first, qsizetype count) {
        const double share =
            ratio(highestShare(unitMetrics().mid(first, count), counters), std::max(busiest, busyShare));
        return share * share; // One that has half the load is hardly in the way.
    };
    const double memory = weightOf(0, memoryUnitCount);
    const double l1 = weightOf(memoryUnitCount - 1, 1);
    const double sectors = symptoms.globalSectors + symptoms.localSectors;
    const double sharedSectors = 4 * counters[metric::sharedWavefronts];
    const double idle = 1 - counters[metric::activeMultiprocessors] / 100;
    const Flaw grid = smallGrid(lab, 1 - busiest);
    const bool isLong = lab.release.timeMs() > 5 * launchMs;
    return {
        grid,
        {"strided_access", "Strided access",
         QString("%1 of the bytes in the sectors that it moves are not used")
             .arg(formatPercent(symptoms.wastedShare)),
         "Have neighbouring threads touch neighbouring elements, through a tile in shared memory if need be.",
         std::max(symptoms.wastedShare * l1, symptoms.wastedBeyondL1 * memory) *
             ratio(symptoms.globalSectors, sectors)},
        {"bank_conflicts", "Bank conflicts",
         QString("%1 of its passes through shared memory are repeats")
             .arg(formatPercent(symptoms.conflictShare)),
         "Pad each row of the shared array by one element, or have neighbouring threads use neighbouring "
         "words.",
         ratio(counters[metric::bankConflicts], counters[metric::wavefronts]) * l1},
        {"divergence", "Divergence",
         QString("only %1 of a warp's 32 threads take part in an average instruction")
             .arg(formatNumber(counters[metric::activeThreads])),
         "Have the threads of a warp take the same branches and the same number of loop iterations, and make "
         "the block a multiple of 32.",
         symptoms.idleShare * weightOf(memoryUnitCount, -1)},
        localMemory(lab.resources(),
                    QString("%1 of the sectors that it moves are of its threads' local memory")
                        .arg(formatPercent(ratio(symptoms.localSectors, sectors))),
                    ratio(symptoms.localSectors, sectors + sharedSectors) * memory),
        {"uneven_load", "An uneven load",
         QString("the multiprocessors have nothing to do for %1 of the time").arg(formatPercent(idle)),
         "Use more and smaller blocks, with even shares of the work.",
         isLong && grid.stake < leastStake ? idle : 0},
        lowOccupancy(lab.resources().occupancy, isLong && busiest < busyShare ? (1 - busiest) / 2 : 0)};
}

QList<Flaw> flawsByResources(const Lab& lab)
{
    const Resources kernel = lab.resources();
    return {smallGrid(lab, 0),
            localMemory(kernel,
                        QString("each thread has %1 of local memory").arg(formatByteSum(kernel.localBytes)),
                        kernel.spillStoreBytes > 0 ? leastStake : 0),
            lowOccupancy(kernel.occupancy, leastStake)};
}

QString sentenceOnUnits(Bound& bound, const Lab& lab)
{
    const Counters& counters = lab.release.counters;
    const Metric unit = ranked(unitMetrics(), counters).value(0);
    const double share = *(bound.share = counters[unit.name] / 100);
    bound.unit = share < busyShare ? "latency" : unit.key;
    if (share >= busyShare) {
        // Mending a flaw takes work away from the unit, so its peak is then no limit on the gain.
        const QString ceiling = QString(", so the same work could run at most %1 times as fast")
                                    .arg(1 / std::min(share, 1.0), 0, 'f', 2);
        return QString("It is bound by the %1, at %2 of the peak%3.")
            .arg(lowered(unit.label), formatPercent(share), bound.flaws.isEmpty() ? ceiling : "");
    }
    QList<Metric> stalls = ranked(stallMetrics(), counters);
    stalls.removeIf([](const Metric& stall) { return stall.key == "not_selected"; });
    return QString("It is bound by latency: %1, and the busiest unit, the %2, is at %3 of its peak.")
        .arg(lab.release.timeMs() < launchMs ? "it is so short that starting it takes most of the time"
                                             : "its warps mostly wait for " + stalls.value(0).label,
             lowered(unit.label), formatPercent(share));
}

} // namespace

Symptoms::Symptoms(const Counters& counters)
    : globalSectors(counters[metric::loadSectors] + counters[metric::storeSectors]),
      localSectors(counters[metric::localLoadSectors] + counters[metric::localStoreSectors]),
      conflictShare(ratio(counters[metric::bankConflicts], counters[metric::sharedWavefronts])),
      idleShare(1 - ratio(counters.values.value(metric::activeThreads, 32), 32))
{
    // A warp that reads one word uses little of its sector, but no order of threads would move less. So the
    // four sectors of a warp's 32 floats are never waste.
    const auto wasteOf = [&](const char* sectors, const char* requests, const char* used) {
        return std::clamp(counters[sectors] - 4 * counters[requests], 0.0,
                          counters[sectors] * (1 - ratio(counters.values.value(used, 100), 100)));
    };
    const double ofLoads = wasteOf(metric::loadSectors, metric::loadRequests, metric::usedOfLoads);
    const double ofStores = wasteOf(metric::storeSectors, metric::storeRequests, metric::usedOfStores);
    wastedShare = ratio(ofLoads + ofStores, globalSectors);

    // Every store goes on. Of loads, the sectors that are used would have had to come in any case.
    const double misses = counters[metric::loadSectors] * (1 - counters[metric::loadHits] / 100);
    wastedBeyondL1 = ratio(ofStores + std::max(0.0, misses - (counters[metric::loadSectors] - ofLoads)),
                           misses + counters[metric::storeSectors]);
}

QList<Metric> ranked(QList<Metric> metrics, const Counters& counters)
{
    metrics.removeIf([&](const Metric& metric) { return !counters.values.contains(metric.name); });
    std::ranges::stable_sort(metrics, std::greater(),
                             [&](const Metric& metric) { return counters[metric.name]; });
    return metrics;
}

Bound Bound::of(const Lab& lab)
{
    const bool hasCounters = !lab.release.counters.values.isEmpty();
    Bound bound;
    bound.flaws = hasCounters ? flawsByCounters(lab) : flawsByResources(lab);
    bound.flaws.removeIf([](const Flaw& flaw) { return flaw.stake < leastStake; });
    std::ranges::stable_sort(bound.flaws, std::greater(), &Flaw::stake);
    const QString flaw =
        bound.flaws.isEmpty()
            ? QString()
            : QString(hasCounters ? "Its main flaw is %1: %2." : "One likely flaw is %1: %2.")
                  .arg(lowered(bound.flaws.front().title), bound.flaws.front().evidence);
    bound.sentence = hasCounters
                         ? joinedParts({flaw, sentenceOnUnits(bound, lab)}, " ")
                         : joinedParts({"Without counters there is no telling what bounds it.", flaw}, " ");
    return bound;
}

} // namespace warpbench::kernel
