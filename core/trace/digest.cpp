#include "core/base/shell.h"
#include "core/base/units.h"
#include "core/trace/describe.h"
#include "core/trace/describe_steps.h"
#include "core/trace/settings.h"
#include "core/trace/wording.h"

#include <QRegularExpression>

#include <cmath>

namespace warpbench::trace {
namespace {

using Tone = Verdict::Tone;

bool isRecording(const Run& run)
{
    return run.result.contains("exit_code");
}

Verdict verdictOn(const Run& run, const Summary& summary, const TypicalStep& step,
                  const QList<Advice>& advice)
{
    const int exitCode = run.result["exit_code"].toInt();
    const QString ending = exitCode == 0 ? "" : QString(" The program ended with code %1.").arg(exitCode);
    if (!summary.failures.isEmpty())
        return {Tone::Bad, formatCount(summary.failed, "call", "calls") + " failed",
                "First, " + errorTextOf(summary.failures.front().call, summary.failures.front().error) + '.' +
                    ending};
    if (exitCode != 0 && !run.result["stopped"].toBool())
        return {Tone::Bad, QString("The program ended with code %1").arg(exitCode),
                "No CUDA call failed before then."};
    if (summary.totals.isEmpty())
        return {Tone::Open, "Nothing was recorded", "The trace holds no call and no GPU work." + ending};
    const QString lack = lackOf(run);
    QString headline = summary.kernels + summary.copies + summary.memsets == 0
                           ? "The trace holds no GPU work"
                           : QString("The GPU was busy %1 of the time").arg(figuresOf(summary).front().value);
    if (summary.unrecordedLaunches > 0)
        return {Tone::Open, "The GPU's busy time is unknown", lack + ending};
    if (step.isMarked())
        headline = headlineOf(step) + ", and t" + headline.mid(1);
    if (!lack.isEmpty())
        return {Tone::Open, headline + ", in the part that was recorded", lack + ending};
    // Chrome JSON does not have the results of calls.
    const bool hasResults = run.result["source"] != "Chrome JSON";
    if (advice.isEmpty())
        return {Tone::Neutral, headline,
                (hasResults ? "No call failed, and no" : "No") + (" common waste of time shows." + ending)};
    return {Tone::Open, headline,
            advice.front().title +
                (advice.size() > 1 ? QString(". That is the costliest of %1 findings.").arg(advice.size())
                                   : ".") +
                ending};
}

QList<Remark> remarksOn(const Summary& summary, const QList<Advice>& advice)
{
    QList<Remark> remarks;
    for (const Failure& failure : summary.failures)
        remarks << Remark{
            failure.call + '/' + failure.error,
            {Tone::Bad, errorTextOf(failure.call, failure.error),
             QString("%1, first at %2.")
                 .arg(formatCount(failure.count, "time", "times"), formatOffset(failure.firstNs))},
            {}};
    for (const Advice& piece : advice)
        remarks << Remark{piece.id,
                          {Tone::Open, piece.title,
                           piece.evidence + (piece.stakeNs > 0 ? " That costs " + stakeOf(piece) + '.' : "")},
                          {{piece.remedy, {}}}};
    return remarks;
}

/// On the GPU, each event's time jitters a little. On the host, one event can be many times as long as in
/// the next run, so a sum is as unsure as its longest part is large.
Measure measureOf(const Total& total, Group group)
{
    constexpr double jitterNs = 200;
    const bool isOnGpu = total.kind == Kind::Kernel || total.kind == Kind::Memset;
    const auto count = static_cast<double>(total.count);
    const double ownNs =
        isOnGpu || total.kind == Kind::Copy ? jitterNs * std::sqrt(count) : total.longestNs / 4;
    return {titleOf(group),
            QString(kindKey(total.kind)) + ':' + total.name,
            elided(shortName(total.kind, total.name), maxNameLetters),
            Measure::seconds,
            total.totalNs / 1e9,
            isOnGpu ? noise::gpu : noise::host,
            std::min(1.0, ownNs / total.totalNs),
            false,
            false,
            count};
}

/// Kernels are weighed against all kernels, since a program's start may take far longer than they do.
QList<Measure> measuresOf(const Summary& summary)
{
    // How long it takes to load code depends on what the disk's cache holds.
    static const QRegularExpression loading(R"(\Acu(da)?(Library|Module)Load)");
    constexpr double leastShare = 0.01;
    constexpr const char* wholeGroup = "Totals";
    const double seconds = static_cast<double>(summary.durationNs) / 1e9;
    QList<Measure> wholes{{wholeGroup, "duration", "From first to last event", Measure::seconds, seconds}};
    QList<Measure> parts;
    for (const Group group : allGroups) {
        const bool isOfKernels = group == Group::Kernels;
        Measure sum{wholeGroup,
                    titleOf(group).toLower(),
                    "All " + titleOf(group).toLower(),
                    Measure::seconds,
                    0,
                    isOfKernels ? noise::gpu : noise::host};
        QList<Measure> members;
        double variance = 0;
        for (const Total& total : totalsOf(summary, group)) {
            if (total.totalNs <= 0)
                continue;
            const Measure& member = members.emplaceBack(measureOf(total, group));
            sum.value += member.value;
            variance += std::pow(member.value * member.ownNoise, 2);
        }
        for (Measure& member : members)
            member.isMinor = member.label.contains(loading) ||
                             member.value < leastShare * (isOfKernels ? sum.value : seconds);
        parts << members;
        // Ranges lie inside one another, so their sum means nothing.
        if (group == Group::Ranges || members.isEmpty())
            continue;
        sum.ownNoise = std::sqrt(variance) / sum.value;
        sum.isMinor = !isOfKernels && sum.value < leastShare * seconds;
        wholes << sum;
    }
    for (Measure& whole : wholes)
        whole.isWhole = true;
    return seconds > 0 ? wholes + parts : QList<Measure>();
}

/// An imported trace was made on another machine than the one that read it.
QList<Trait> traitsOf(Run run)
{
    QList<Trait> traits;
    if (run.result.contains("source")) {
        run.environment = {{"gpu", run.environment["gpu"]}};
        QStringList labels{"File"};
        while (labels.size() < run.inputs.size())
            labels << QString("File %1").arg(labels.size() + 1);
        traits << inputTraits(run, labels)
               << Trait{Trait::settings, "Format", run.result["source"].toString()};
    } else if (isRecording(run)) {
        const Settings settings = Settings::fromJson(run.request.settings);
        traits << inputTraits(run, {"File"})
               << Trait{Trait::settings, "Command", commandLine(settings.command), std::nullopt,
                        commandLine(resolvedCommand(run))}
               << Trait{Trait::settings, "Arguments of calls",
                        settings.recordsArguments ? "Recorded" : "Not recorded"}
               << Trait{Trait::settings, "PyTorch's operators",
                        QString(settings.recordsOperators ? "Recorded" : "Not recorded") +
                            (settings.recordsShapes ? ", with shapes" : "")}
               << Trait{Trait::settings, "Queries",
                        run.result["without_queries"].toBool() ? "Left out" : "Recorded"}
               << Trait{Trait::result, "Exit code", QString::number(run.result["exit_code"].toInt()),
                        run.result["exit_code"].toDouble()};
        if (!settings.variables.isEmpty())
            traits << Trait{Trait::settings, "Variables set", settings.variables.keys().join(", ")};
    }
    for (const QJsonValue process : run.bulk["processes"].toArray()) {
        for (const QJsonValue path : process["libraries"].toArray()) {
            const QString file = path.toString().section('/', -1);
            // The driver's library carries its version in its name.
            if (file.startsWith("libcuda.so.") && file.count('.') > 2)
                run.environment["driver"] = file.section('.', 2);
            else if (!file.startsWith("libnvidia-"))
                traits << Trait{"Libraries", file.section('.', 0, 0), path.toString()};
        }
    }
    const int worldSize = run.bulk["world_size"].toInt();
    if (worldSize > 0)
        traits << Trait{Trait::machine, "World size", QString::number(worldSize), worldSize};
    if (worldSize > 1 || run.bulk["ranks"].toArray().size() > 1)
        traits << Trait{Trait::settings, "Ranks", ranksOf(run)};
    return machineTraits(run) + traits;
}

} // namespace

QStringList resolvedCommand(const Run& run)
{
    Settings settings = Settings::fromJson(run.request.settings);
    for (QString& word : settings.command) {
        if (const QString path = settings.pathOf(word);
            std::ranges::count(run.inputs, path, &InputFile::path) > 0)
            word = path;
    }
    return settings.command;
}

Digest digest(const Run& run)
{
    const Summary summary = Summary::fromJson(run.result, run.bulk);
    const auto advice = decode<QList<Advice>>(run.result["advice"]);
    const auto breakdown = decode<Breakdown>(run.bulk);
    Digest digest;
    digest.description = describe(run);
    digest.description.verdict = verdictOn(run, summary, breakdown.typical, advice);
    digest.description.topics = topicsOf(breakdown) + totalTopics(summary);
    digest.pairUp = pairUp;
    digest.description.sections = librariesOf(run);
    digest.method =
        (run.result.contains("source")
             ? QString("The trace was imported, and its times are those of the tool that recorded it. ")
             : QString("CUPTI recorded every CUDA call on the host, and timed every kernel, copy and memset "
                       "on the GPU. Recording makes each call a little slower. ")) +
        QString("The GPU is busy while any of its streams has work. Lost records: %1.")
            .arg(formatCount(run.result["dropped"].toInteger()));
    digest.isPartial = !lackOf(run).isEmpty();
    digest.measures = measuresOf(summary);
    digest.traits = traitsOf(run);
    digest.remarks = remarksOn(summary, advice);
    return digest;
}

} // namespace warpbench::trace
