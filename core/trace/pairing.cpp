// What two traces can be compared by depends on both of them.

#include "core/base/units.h"
#include "core/report/comparison.h"
#include "core/trace/describe.h"
#include "core/trace/describe_steps.h"

#include <QSet>

#include <cmath>
#include <numbers>
#include <numeric>

namespace warpbench::trace {
namespace {

TypicalStep stepOf(const Run& run)
{
    return decode<TypicalStep>(run.bulk["typical_step"]);
}

QList<Cost> kernelsOf(const Run& run)
{
    QList<Cost> kernels;
    for (const Total& total : totalsOf(Summary::fromJson(run.result, run.bulk), Group::Kernels))
        kernels << Cost{total.name, total.totalNs, static_cast<double>(total.count)};
    return kernels;
}

/// The share of one side's GPU time in what the other side runs about as often.
double matchedShare(const QList<Cost>& one, const QList<Cost>& other)
{
    QHash<QString, double> counts;
    for (const Cost& cost : other)
        counts[cost.name] = cost.kernels;
    double allNs = 0;
    double matchedNs = 0;
    for (const Cost& cost : one) {
        allNs += cost.gpuNs;
        matchedNs += std::abs(counts.value(cost.name) - cost.kernels) <= 0.02 * cost.kernels ? cost.gpuNs : 0;
    }
    return matchedNs / std::max(1.0, allNs);
}

/// A change may add or replace much of a program's work, but then leaves most of the other side's as it was.
bool isSameWork(const QList<Cost>& before, const QList<Cost>& after)
{
    return std::max(matchedShare(before, after), matchedShare(after, before)) >= 0.5;
}

/// Another precision or library runs other kernels, and other numbers of them, for the same operators.
bool hasSameOperators(const QList<Cost>& before, const QList<Cost>& after)
{
    const auto namesOf = [](const QList<Cost>& costs) {
        QSet<QString> names;
        for (const Cost& cost : costs)
            names << cost.name;
        return names;
    };
    const qsizetype common = (namesOf(before) & namesOf(after)).size();
    return common > 0 && 10 * common >= 8 * std::max(before.size(), after.size());
}

double countOf(const QList<Cost>& costs)
{
    double count = 0;
    for (const Cost& cost : costs)
        count += cost.kernels;
    return std::max(1.0, count);
}

bool areSameSteps(const TypicalStep& before, const TypicalStep& after)
{
    // A round of kernels may be any part of a program, unless both have about as many, or mostly the same.
    const bool areAlike = (before.isMarked() && after.isMarked()) ||
                          std::abs(countOf(before.kernels) / countOf(after.kernels) - 1) < 0.1 ||
                          std::min(matchedShare(before.kernels, after.kernels),
                                   matchedShare(after.kernels, before.kernels)) >= 0.7;
    return areAlike &&
           (isSameWork(before.kernels, after.kernels) || isSameWork(before.operators, after.operators) ||
            hasSameOperators(before.operators, after.operators));
}

/// Steps may differ in the same way in both traces, as when every fourth waits for data. Comparing them one
/// by one leaves that out of the noise.
std::optional<double> pairedNoise(const Run& before, const Run& after)
{
    const auto earlier = decode<QList<StepTotal>>(before.bulk["steps"]);
    const auto later = decode<QList<StepTotal>>(after.bulk["steps"]);
    std::vector<double> ratios;
    for (qsizetype index = 0; index < earlier.size() && earlier.size() == later.size(); ++index) {
        const StepTotal& was = earlier[index];
        const StepTotal& is = later[index];
        if (was.isRegular != is.isRegular)
            return std::nullopt;
        if (was.rank == earlier.front().rank && was.isRegular && was.elapsedNs > 0 && is.elapsedNs > 0)
            ratios.push_back(
                std::log(static_cast<double>(is.elapsedNs) / static_cast<double>(was.elapsedNs)));
    }
    if (ratios.size() < 3)
        return std::nullopt;
    const auto count = static_cast<double>(ratios.size());
    const double mean = std::reduce(ratios.begin(), ratios.end()) / count;
    double squares = 0;
    for (const double ratio : ratios)
        squares += std::pow(ratio - mean, 2);
    return std::sqrt(squares / (count - 1) / count / 2); // Half of it on each side.
}

/// Steps that the GPU fills repeat from run to run as its kernels do. The host's part of one does less so.
Measure measureOf(const TypicalStep& step)
{
    const double hostShare = 1 - step.parts[Part::Computing] / step.elapsedNs;
    const auto count = static_cast<double>(step.regularCount);
    Measure measure{"Step",
                    "step",
                    "A step",
                    Measure::seconds,
                    step.elapsedNs / 1e9,
                    noise::gpu * (1 + hostShare / 2),
                    count > 1 ? step.deviationNs / step.elapsedNs / std::sqrt(count)
                              : noise::host / 2 * hostShare};
    measure.role = Measure::Role::Decides;
    return measure;
}

QList<Measure> measuresOf(const TypicalStep& step, bool byOperator)
{
    QList<Measure> measures{measureOf(step)};
    const auto add = [&](Measure measure) {
        measure.isMinor = measure.value < 0.01 * step.elapsedNs / 1e9;
        measure.role = Measure::Role::Explains;
        if (measure.value > 0)
            measures << measure;
    };
    for (std::size_t index = 0; index < Parts::keys.size(); ++index) {
        const auto part = static_cast<Part>(index);
        add({"Parts of a step", Parts::keys.at(index), titleOf(part, step), Measure::seconds,
             step.parts[part] / 1e9, part == Part::Computing ? noise::gpu : noise::host / 2});
    }
    for (const Cost& cost : byOperator ? step.operators : step.kernels) {
        Measure measure{byOperator ? "Operators in a step" : "Kernels in a step",
                        cost.name,
                        elided(shortName(byOperator ? Kind::Range : Kind::Kernel, cost.name), maxNameLetters),
                        Measure::seconds,
                        cost.gpuNs / 1e9,
                        noise::gpu};
        measure.count = cost.kernels;
        add(measure);
    }
    return measures;
}

qsizetype rankCountOf(const Run& run)
{
    return run.bulk["ranks"].toArray().size();
}

QString pairBySteps(Comparison& comparison, const TypicalStep& before, const TypicalStep& after)
{
    const bool byOperator = !before.operators.isEmpty() && !after.operators.isEmpty();
    const bool haveSameCount =
        std::ranges::all_of(comparison.before + comparison.after, [&](const DigestedRun& one) {
            return stepOf(one.run).count == before.count &&
                   rankCountOf(one.run) == rankCountOf(comparison.before.back().run);
        });
    for (QList<DigestedRun>* side : {&comparison.before, &comparison.after}) {
        for (DigestedRun& one : *side) {
            one.digest.measures.removeIf(
                [](const Measure& measure) { return measure.role != Measure::Role::Counts; });
            // Sums over different numbers of steps or ranks say nothing.
            one.digest.measures = measuresOf(stepOf(one.run), byOperator) +
                                  (haveSameCount ? one.digest.measures : QList<Measure>());
        }
    }
    DigestedRun& earlier = comparison.before.back();
    DigestedRun& later = comparison.after.back();
    if (const std::optional<double> paired = pairedNoise(earlier.run, later.run);
        paired &&
        std::numbers::sqrt2 * *paired < std::hypot(measureOf(before).ownNoise, measureOf(after).ownNoise))
        earlier.digest.measures.front().ownNoise = later.digest.measures.front().ownNoise = *paired;
    // A loss that has only become a smaller share of a longer step is not fixed.
    later.digest.mayMissProblems = after.elapsedNs >= before.elapsedNs;
    const double typicalRatio = after.elapsedNs / before.elapsedNs;
    const double overallRatio = after.withOutliersNs / before.withOutliersNs;
    if (overallRatio > 1.1 * typicalRatio && overallRatio > 1 && typicalRatio < 1.02)
        return QString(
                   "The typical step is no slower, but with its outliers the mean step went from %1 to %2.")
            .arg(formatNanoseconds(before.withOutliersNs), formatNanoseconds(after.withOutliersNs));
    return {};
}

/// A profiler is switched on around the work, so its whole time is that of the work. A recording's is mostly
/// the program's start.
void pairByDuration(Comparison& comparison)
{
    for (QList<DigestedRun>* side : {&comparison.before, &comparison.after}) {
        for (DigestedRun& one : *side) {
            const double busyShare = one.run.result["gpu_busy_ns"].toDouble() /
                                     std::max(1.0, one.run.result["duration_ns"].toDouble());
            for (Measure& measure : one.digest.measures) {
                if (measure.name == "duration") {
                    measure.role = Measure::Role::Decides;
                    measure.usualNoise = std::lerp(noise::host / 2, noise::gpu, busyShare);
                } else if (measure.group == titleOf(Group::Kernels) ||
                           measure.group == titleOf(Group::Transfers)) {
                    measure.role = Measure::Role::Explains;
                }
            }
        }
    }
}

QString pairByWork(Comparison& comparison)
{
    const Run& before = comparison.before.back().run;
    const Run& after = comparison.after.back().run;
    const bool allHaveSteps =
        std::ranges::all_of(comparison.before + comparison.after, [](const DigestedRun& one) {
            return one.run.bulk["typical_step"]["elapsed_ns"].toDouble() > 0;
        });
    if (const TypicalStep was = stepOf(before), is = stepOf(after); allHaveSteps && areSameSteps(was, is))
        return pairBySteps(comparison, was, is);
    const QList<Cost> earlier = kernelsOf(before);
    const QList<Cost> later = kernelsOf(after);
    // One command does one job, however its program has come to divide that into kernels.
    const QJsonValue command = before.request.settings["command"];
    const bool isSameJob = command.isArray() && command == after.request.settings["command"];
    if (!isSameJob && (!earlier.isEmpty() || !later.isEmpty()) && !isSameWork(earlier, later))
        return "The traces are not of the same work: their kernels or launch counts differ.";
    if (before.result.contains("source") && after.result.contains("source"))
        pairByDuration(comparison);
    return {};
}

/// Of traces whose ranks differ. A job of another size is a change to judge, and one of the same size is not.
bool areOtherViews(const Run& one, const Run& other)
{
    const int size = one.bulk["world_size"].toInt();
    const int otherSize = other.bulk["world_size"].toInt();
    if (size > 0 && otherSize > 0)
        return size == otherSize;
    const auto mayLackRanks = [](const Run& run) {
        return run.result.contains("source") && run.bulk["world_size"].toInt() != rankCountOf(run);
    };
    return rankCountOf(one) != rankCountOf(other) && mayLackRanks(one) && mayLackRanks(other);
}

/// What ranks do to one another shows only among those that a trace holds.
QString pairByRanks(Comparison& comparison)
{
    const Run& first = comparison.before.front().run;
    QString obstacle;
    bool doRanksDiffer = false;
    bool isOneMissing = false;
    for (const DigestedRun& one : comparison.before + comparison.after) {
        // A program that fails early has no GPU work, and so no rank.
        if (ranksOf(one.run) == ranksOf(first) || rankCountOf(one.run) == 0 || rankCountOf(first) == 0)
            continue;
        doRanksDiffer = true;
        if (!areOtherViews(first, one.run))
            continue;
        isOneMissing = isOneMissing || rankCountOf(one.run) != rankCountOf(first);
        obstacle = QString("The ranks differ: one trace holds %1, and another holds %2. Give the same ranks "
                           "on both sides.")
                       .arg(ranksOf(first), ranksOf(one.run));
    }
    if (!doRanksDiffer)
        return {};
    for (QList<DigestedRun>* side : {&comparison.before, &comparison.after}) {
        for (DigestedRun& one : *side) {
            one.digest.mayMissProblems = true;
            if (isOneMissing) {
                one.digest.remarks.clear();
                one.digest.measures.clear();
            }
        }
    }
    return obstacle;
}

} // namespace

QString pairUp(Comparison& comparison)
{
    // An imported file is the measurement itself, and not something that went into it.
    for (QList<DigestedRun>* side : {&comparison.before, &comparison.after}) {
        for (DigestedRun& one : *side)
            one.digest.traits.removeIf([&](const Trait& trait) {
                return trait.group == Trait::inputs && one.run.result.contains("source");
            });
    }
    const QString ofWork = pairByWork(comparison);
    const QString ofRanks = pairByRanks(comparison);
    return ofRanks.isEmpty() ? ofWork : ofRanks;
}

} // namespace warpbench::trace
