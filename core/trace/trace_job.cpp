#include "core/trace/trace_job.h"

#include "core/base/error.h"
#include "core/base/units.h"
#include "core/input/checksum.h"
#include "core/trace/analysis/advice.h"
#include "core/trace/analysis/summary.h"
#include "core/trace/describe_steps.h"
#include "core/trace/exchange/import.h"
#include "core/trace/record/recording.h"
#include "core/trace/record/traced_program.h"
#include "core/trace/structure/breakdown.h"
#include "core/trace/structure/structure.h"
#include "core/trace/trace_store.h"

#include <QDir>

namespace warpbench::trace {
namespace {

Run importFiles(const Settings& settings, const JobContext& context)
{
    const JobImport job = importJob(QStringList{settings.importPath} + settings.otherRanks, context);
    if (std::ranges::count(job.trace.lanes, Lane::Type::Stream, &Lane::type) +
            std::ranges::count(job.trace.lanes, Lane::Type::Calls, &Lane::type) ==
        0)
        context.notify({true, "The trace holds no CUDA call and no GPU work that Warpbench knows."});
    const QString subject =
        QFileInfo(QDir::cleanPath(settings.importPath)).fileName() +
        (settings.otherRanks.isEmpty() ? QString() : QString(" and %1 more").arg(settings.otherRanks.size()));
    Run run = runOf(job.trace, subject, context);
    run.inputs = job.inputs;
    run.result["source"] = job.source;
    return run;
}

/// An interpreter alone would say little, so the first file that a program is given goes with it.
QString scriptOf(const Settings& settings)
{
    for (const QString& argument : settings.command.mid(1)) {
        if (const QString path = settings.pathOf(argument); QFileInfo(path).isFile())
            return path;
    }
    return {};
}

/// The program and its script, so that a later run can tell whether they have changed. Data is left out by
/// its size.
QList<InputFile> inputsOf(const Settings& settings, const std::stop_token& stop)
{
    constexpr qint64 maxBytes = 256 << 20;
    QList<InputFile> inputs;
    for (const QString& path :
         {settings.namesProgramByPath() ? settings.pathOf(settings.command.front()) : QString(),
          scriptOf(settings)}) {
        if (const auto input = QFileInfo(path).size() <= maxBytes ? fingerprint(path, stop) : std::nullopt)
            inputs << *input;
    }
    return inputs;
}

void noteWhatIsMissing(const Trace& trace, const Settings& settings, const JobContext& context)
{
    if (trace.processes.isEmpty())
        return;
    if (trace.events.empty() && settings.recordsOnlyPart())
        context.notify(
            {true,
             settings.heedsProfilerCalls
                 ? "Nothing was recorded. The program must call cudaProfilerStart, which in PyTorch is "
                   "torch.cuda.profiler.start()."
                 : "Nothing was recorded, since the program made no CUDA call in the time that was chosen."});
    else if (settings.recordsOperators &&
             std::ranges::count(trace.actions, Role::Operator, &Action::role) == 0)
        context.notify({true, "No operator was recorded. Python must honour PYTHONPATH, and the program must "
                              "run PyTorch on the thread that imported it, with no profiler of its own."});
}

} // namespace

QString subjectOf(const Settings& settings)
{
    return (QFileInfo(settings.command.front()).fileName().section('\\', -1) + ' ' +
            QFileInfo(scriptOf(settings)).fileName())
        .trimmed();
}

Run recordProgram(Settings settings, const Recording& recording, const JobContext& context)
{
    context.progress({"Record the program", std::nullopt});
    const QList<InputFile> inputs = inputsOf(settings, context.stop);
    const ProgramExit ending = runProgram(settings, &recording, context);
    if (ending.wasStopped)
        context.notify({false, "The program was stopped."});
    else if (!ending.crash.isEmpty())
        context.notify({true, QString("The program was ended by %1.").arg(ending.crash)});
    if (ending.survivorCount > 0)
        context.notify(
            {true,
             QString("The program left %1 running in the background, whose later calls are not in the trace.")
                 .arg(formatCount(ending.survivorCount, "process", "processes"))});
    if (!QDir(recording.folder()).exists())
        throw JobError(
            QString("The program deleted %1, where it was being recorded.").arg(recording.folder()),
            "Save the trace in a folder that the program leaves alone.");
    context.progress({"Read the trace", std::nullopt});

    Trace trace = readRecording(recording.folder(), context);
    trace.isComplete = trace.isComplete && !settings.recordsOnlyPart();
    noteWhatIsMissing(trace, settings, context);
    Run run = runOf(trace, subjectOf(settings), context);
    run.inputs = inputs;
    run.result["exit_code"] = ending.exitCode;
    if (ending.wasStopped)
        run.result["stopped"] = true;
    if (ending.outlivedRecording)
        run.result["ended_in_time"] = true;
    if (!ending.output.isEmpty())
        run.bulk["output"] = ending.output;
    // A value may be a password, and traces get passed around.
    for (QString& value : settings.variables)
        value.clear();
    settings.publishesBytes = false;
    settings.winePrefix = ending.winePrefix;
    settings.recordsArguments =
        settings.recordsArguments || !ending.winePrefix.isEmpty(); // The bridge always does.
    if (!settings.recordsAllCalls && ending.winePrefix.isEmpty())
        run.result["without_queries"] = true;
    settings.folder = QDir(settings.folder).absolutePath();
    run.request.settings = settings.toJson();
    return run;
}

Run runTraceJob(const QJsonObject& json, const JobContext& context)
{
    const Settings settings = Settings::fromJson(json);
    return settings.importPath.isEmpty() ? recordProgram(settings, Recording({}), context)
                                         : importFiles(settings, context);
}

Run runOf(const Trace& trace, const QString& subject, const JobContext& context)
{
    context.progress({"Summarise the trace", std::nullopt});
    const Summary summary = summarise(trace, {0, trace.durationNs});
    Run run;
    run.name = "Trace of " + subject;
    run.result = summary.countsToJson();
    run.result["dropped"] = static_cast<qint64>(trace.dropped);
    if (trace.isCutOff)
        run.result["cut_off"] = true;
    if (summary.unrecordedLaunches > 0) {
        run.result["gpu_busy_ns"] = QJsonValue();
        context.notify({true, formatCount(summary.unrecordedLaunches, "launch has", "launches have") +
                                  " no GPU records, so the GPU's busy time is unknown."});
    }
    const Structure structure(trace);
    const Breakdown breakdown = breakdownOf(structure);
    if (breakdown.lacksRanks())
        context.notify({true, missingRanksOf(breakdown)});
    run.result["advice"] = encode(adviceFor(structure, breakdown));
    run.bulk = summary.tablesToJson();
    const QJsonObject parts = encodeFields(breakdown);
    for (const QString& key : parts.keys())
        run.bulk[key] = parts[key];
    run.bulk["processes"] = encode(trace.processes);
    run.bulk["gpus"] = encode(trace.gpus);
    if (!trace.gpus.isEmpty())
        run.environment["gpu"] = trace.gpus.front().name;
    keepTrace(trace, context);
    return run;
}

} // namespace warpbench::trace
