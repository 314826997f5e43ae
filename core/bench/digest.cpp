#include "core/bench/describe.h"
#include "core/bench/results.h"
#include "core/bench/score.h"
#include "core/bench/settings.h"
#include "core/device/concerns.h"
#include "core/device/describe.h"

namespace warpbench::bench {
namespace {

using Tone = Verdict::Tone;

double usualNoiseOf(const Score& score)
{
    if (score.name.startsWith("pageable") || score.name == "align-cpu")
        return noise::hostMemory;
    const bool needsHost = QStringList{"host-link", "peer", "latency", "align"}.contains(score.benchmark);
    return needsHost && score.name != "graph-kernel" ? noise::host : noise::gpu;
}

Verdict verdictOnCard(const Results& results)
{
    if (const QStringList failed = results.namesWith(&Outcome::error); !failed.isEmpty())
        return {Tone::Bad, "Failed: " + failed.join(", "),
                results.device.fullLabel() + ": " +
                    std::ranges::find(results.outcomes, failed.front(), &Outcome::benchmark)->error};
    if (const QStringList names = results.namesWith(&Outcome::obstacle); !names.isEmpty())
        return {Tone::Open, "Did not run: " + names.join(", "), results.errors().section('\n', 0, 0)};

    QStringList doubted;
    for (const Outcome& outcome : results.outcomes) {
        const Benchmark* benchmark = named(benchmarks(), outcome.benchmark);
        if (benchmark != nullptr && !doubtAbout(outcome, results.device).isEmpty())
            doubted << benchmark->title;
    }
    if (!doubted.isEmpty())
        return {Tone::Open, "Needs a look: " + doubted.join(", "),
                "A figure is low or was disturbed. That benchmark's section says why."};
    for (const Notice& concern : device::concernsAbout(results.device, results.device)) {
        if (concern.isWarning)
            return {Tone::Open, "Needs a look", concern.text};
    }

    const QList<Score> scores = scoresOf(results);
    const auto judged =
        std::ranges::count_if(scores, [](const Score& score) { return score.leastShare > 0; });
    if (judged > 0)
        return {
            Tone::Good, "As fast as this card should be",
            QString(
                "Every result was right, and %1 the share of its theoretical peak that a healthy card does.")
                .arg(judged == 1 ? "the one figure that is judged reaches"
                                 : QString("each of the %1 figures that are judged reaches").arg(judged))};
    if (scores.isEmpty())
        return {Tone::Open, "Nothing was measured", results.outcomes.front().skipReason};
    return {Tone::Neutral, scores.front().label + ": " + scores.front().valueText(),
            "Every result was right. These figures have no expected value, so they get no verdict."};
}

} // namespace

Measure measureOf(const Score& score)
{
    return {named(benchmarks(), score.benchmark)->title,
            score.name,
            score.label,
            score.unit.symbol,
            score.point.median(),
            usualNoiseOf(score),
            noiseOf(score.point.samples),
            !score.unit.isTime};
}

Verdict verdictOn(const Results& results)
{
    Verdict verdict = verdictOnCard(results);
    verdict.reason += device::leftOutText(results.device.gpusLeftOut());
    return verdict;
}

Digest digest(const Run& run)
{
    const Results results = Results::fromJson(run.bulk);
    const Settings settings = Settings::fromJson(run.request.settings);
    const Reference reference = Reference::closestTo(results.device.name());
    Digest digest;
    Description& description = digest.description = describe(run);
    description.notices.removeIf(
        [](const Notice& notice) { return notice.isWarning; }); // Their topics have them.
    description.sections.clear();
    digest.method = QString("Each measurement is warmed up, then sampled until its median is steady, and its "
                            "output is checked against "
                            "the CPU's. A figure is that median, and its spread is half the distance between "
                            "the quartiles. A GB is 10⁹ bytes. "
                            "The reference is an %1, %2.")
                        .arg(reference.gpuName, reference.method);
    for (const Score& score : scoresOf(results))
        digest.measures << measureOf(score);
    digest.traits = device::machineTraits(run, results.device);
    digest.traits << Trait{Trait::settings, "Benchmarks", settings.benchmarks.join(", ")}
                  << Trait{Trait::settings, "Effort", QString::number(settings.effort), settings.effort};
    if (settings.isTraced)
        digest.traits << Trait{Trait::settings, "Traced", "Yes"};
    return digest;
}

} // namespace warpbench::bench
