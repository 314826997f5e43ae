#include "core/align/digest.h"

#include "core/align/result/describe.h"
#include "core/align/result/summary.h"
#include "core/align/settings.h"
#include "core/base/units.h"

namespace warpbench::align {
namespace {

Verdict verdictOn(const Summary& summary)
{
    if (summary.matches == 0)
        return {Verdict::Tone::Open, "No matches",
                "The sequences share no stretch that these options allow."};
    return {Verdict::Tone::Neutral,
            formatShare(summary.query.coveredBases, summary.query.bases) +
                " of the query matches the reference",
            QString("%1 of the reference is covered by %2, of which %3 on the opposite strand.")
                .arg(formatShare(summary.reference.coveredBases, summary.reference.bases),
                     formatCount(summary.matches, "exact match", "exact matches"),
                     formatCount(summary.reverseMatches, "is", "are"))};
}

/// Phases overlap and wait for one another, so only the whole says whether a job got slower.
QList<Measure> measuresOf(const Timing& timing)
{
    constexpr double jitterSeconds = 0.0005; // A thread may wait this long for its turn.
    QList<Measure> measures;
    const auto add = [&](const QString& name, double seconds, bool isMinor) {
        if (seconds > 0)
            measures << Measure{"Speed",
                                name,
                                name,
                                Measure::seconds,
                                seconds,
                                noise::host,
                                std::min(1.0, jitterSeconds / seconds),
                                false,
                                isMinor};
    };
    add("The whole job", timing.seconds, false);
    for (const Phase& phase : timing.phases)
        add(phase.name, phase.busySeconds, true);
    return measures;
}

QList<Trait> traitsOf(const Settings& settings, const Summary& summary)
{
    QList<Trait> traits{{Trait::settings, "MUMmer flags", mummerFlags(settings)}};
    if (settings.gpuMemoryBytes > 0)
        traits << Trait{Trait::settings, "GPU memory allowed", formatBytes(settings.gpuMemoryBytes)};
    if (settings.threads > 0)
        traits << Trait{Trait::settings, "Threads", QString::number(settings.threads), settings.threads};
    if (settings.isTraced)
        traits << Trait{Trait::settings, "Traced", "Yes"};
    for (const Timing& timing : summary.timings.mid(0, 1))
        traits << Trait{Trait::settings, "Ran on",
                        timing.isGpu ? "the GPU" : "the CPU, " + timing.deviceName};
    for (const auto& [label, count] : {std::pair{"Matches", summary.matches},
                                       {"Reverse matches", summary.reverseMatches},
                                       {"Longest match", summary.longest},
                                       {"Reference bases", summary.reference.bases},
                                       {"Reference bases covered", summary.reference.coveredBases},
                                       {"Query bases", summary.query.bases},
                                       {"Query bases covered", summary.query.coveredBases}})
        traits << Trait{Trait::result, label, formatCount(count), static_cast<double>(count)};
    return traits;
}

} // namespace

Digest digest(const Run& run)
{
    const Summary summary = Summary::fromJson(run.result);
    Digest digest;
    digest.description = describe(run);
    digest.description.verdict = verdictOn(summary);
    digest.description.sections.clear();
    digest.method =
        "The reference is indexed by a suffix array, and every position of the query is looked up in it. "
        "A match is exact and cannot be extended, as in MUMmer, so each differing base ends one. A base "
        "is covered if it lies in at least one match.";
    digest.measures = measuresOf(summary.timings.value(0));
    digest.traits = machineTraits(run) + inputTraits(run, {"Reference", "Query"}) +
                    traitsOf(Settings::fromJson(run.request.settings), summary);
    return digest;
}

/// A run made on the command line may name its files relative to another folder. Its inputs are absolute.
Repetition repetitionOf(const Run& run)
{
    Settings settings = Settings::fromJson(run.request.settings);
    settings.outputPath.clear();
    settings.format.forwardPositions &= settings.match.strands != Strands::Forward;
    if (run.inputs.size() == settings.queryPaths.size() + 1) {
        settings.referencePath = run.inputs.front().path;
        for (qsizetype query = 0; query < settings.queryPaths.size(); ++query)
            settings.queryPaths[query] = run.inputs[query + 1].path;
    }

    QStringList arguments = QStringList{jobKind} + mummerFlags(settings).split(' ');
    if (settings.device.kind != DeviceChoice::Kind::Auto)
        arguments << "--device" << settings.device.toString();
    if (settings.compareDevices)
        arguments << "--compare-devices";
    if (settings.gpuMemoryBytes > 0)
        arguments << "--gpu-memory" << QString::number(settings.gpuMemoryBytes);
    if (settings.threads > 0)
        arguments << "--threads" << QString::number(settings.threads);
    if (settings.isTraced)
        arguments << "--trace" << "align.wbtrace";
    return {{jobKind, settings.toJson()},
            arguments << "--summary" << settings.referencePath << settings.queryPaths};
}

} // namespace warpbench::align
