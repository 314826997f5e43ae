#include "core/capture/program_run.h"

#include "core/base/file_names.h"
#include "core/base/units.h"
#include "core/capture/dump_format.h"
#include "core/kernel/capture/capture_file.h"
#include "core/trace/record/traced_program.h"
#include "core/trace/trace_job.h"

#include <QDir>

#include <thread>

namespace warpbench::capture {
namespace {

/// Of a launch's name, enough to tell it from the others and to give to --name.
constexpr qsizetype shownLetters = 150;

struct Sightings {
    explicit Sightings(const QDir& folder)
    {
        for (const QFileInfo& log : folder.entryInfoList({dump::logFile + QString('*')})) {
            const QStringList lines =
                QString::fromUtf8(readFileStart(log.filePath(), 1 << 26)).split('\n', Qt::SkipEmptyParts);
            mostMatches = std::max(mostMatches, lines.count(dump::matchMark));
            isInGraph = isInGraph || lines.contains(dump::graphMark);
            kernels << lines;
        }
        kernels.removeDuplicates();
        kernels.removeAll(dump::matchMark);
        kernels.removeAll(dump::graphMark);
    }

    QStringList kernels;
    qsizetype mostMatches = 0; ///< In one process.
    bool isInGraph = false;
};

QString listed(const QStringList& kernels)
{
    constexpr qsizetype shownCount = 200;
    QString text;
    for (const QString& name : kernels.mid(0, shownCount))
        text += "\n  " + elided(name, shownLetters);
    return text +
           (kernels.size() > shownCount ? QString("\n  and %1 more").arg(kernels.size() - shownCount) : "");
}

Error whyNothing(const Settings& settings, const Sightings& seen, const trace::ProgramExit& ending,
                 const QStringList& problems)
{
    const QString end =
        ending.exitCode == 0 ? "" : QString(" The program ended with the exit code %1.").arg(ending.exitCode);
    if (seen.kernels.isEmpty())
        return JobError(problems.value(0, "The program launched no kernel.") + end,
                        ending.output.right(1000).trimmed());
    if (seen.isInGraph)
        return JobError("That launch goes through a CUDA graph, from which it cannot be captured.",
                        seen.mostMatches == 0
                            ? "Run the program without graphs."
                            : QString("Up to --launch %1 they do not.").arg(seen.mostMatches));
    if (seen.mostMatches > 0)
        return JobError(QString("Launch %1 was asked for, and only %2 matched.")
                            .arg(settings.launchNumber)
                            .arg(seen.mostMatches) +
                        end);
    if (const QStringList named = seen.kernels.filter(settings.name); !named.isEmpty())
        return JobError(QString("No launch of that kernel had the grid %1.").arg(settings.grid) + end);
    return JobError(QString("No kernel's name has '%1'.").arg(elided(settings.name, shownLetters)) + end,
                    "The program launched:" + listed(seen.kernels));
}

trace::ProgramExit runWatched(const Settings& settings, const trace::Recording& recording, const QDir& folder,
                              const JobContext& context)
{
    constexpr qsizetype mostNameLetters = 1000; // The tracer reads only so much of a variable.
    trace::Settings program = settings.program;
    program.variables.insert(
        {{dump::nameVariable, settings.name.left(mostNameLetters)},
         {dump::launchVariable, QString::number(settings.launchNumber)},
         {dump::gridVariable, settings.grid},
         {dump::patienceVariable, QString::number(qRound64(1000 * settings.timeoutSeconds))}});
    std::stop_source finish;
    const std::stop_callback onFinish(context.finish, [&] { finish.request_stop(); });
    const std::jthread watcher([&](const std::stop_token& isOver) {
        constexpr int turnsUntilSlow = 100;
        for (int turns = 0; !isOver.stop_requested() && !folder.exists(dump::indexFile) &&
                            !folder.exists(dump::refusalFile);) {
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            if (folder.exists() && ++turns == turnsUntilSlow)
                context.notify({false, "The program waits while all the memory that the launch can reach is "
                                       "read. That takes a while."});
        }
        if (settings.endsProgram)
            finish.request_stop();
        else if (!isOver.stop_requested())
            context.publish({{capturedNews, folder.exists(dump::indexFile)}});
    });
    JobContext own = context;
    own.finish = finish.get_token();
    return runProgram(program, &recording, own);
}

void completeOrigin(kernel::Capture& capture, const Settings& settings, const trace::Trace& trace)
{
    kernel::Origin& origin = capture.origin;
    kernel::Resources& resources = origin.resources;
    resources.name = kernel::kernelNameOf(resources.symbol);
    resources.occupancy = kernel::Occupancy::of(
        capture.architecture.sliced(3).toInt(),
        static_cast<int>(capture.block[0] * capture.block[1] * capture.block[2]), resources.registers,
        resources.sharedBytes + static_cast<int>(capture.dynamicSharedBytes));
    origin.program = trace::subjectOf(settings.program);
    origin.launchNumber = settings.launchNumber;
    origin.isTimeTraced = settings.tracedMs > 0;
    const auto launch = std::ranges::find(trace.events, trace::Kind::Kernel, [&](const trace::Event& event) {
        return trace.actionOf(event).kind;
    });
    if (origin.isTimeTraced)
        origin.timeMs = settings.tracedMs;
    else if (launch != trace.events.end() && launch->durationNs > 0)
        origin.timeMs = static_cast<double>(launch->durationNs) / 1e6;
    for (const kernel::Range& allocation : capture.allocations)
        origin.reachedBytes += allocation.sizeBytes;
}

} // namespace

kernel::Capture runAndCapture(const Settings& settings, const trace::Recording& recording,
                              const JobContext& context)
{
    context.progress({"Run the program", std::nullopt});
    const QDir folder(QDir(recording.folder()).filePath(dump::folder));
    const trace::ProgramExit ending = runWatched(settings, recording, folder, context);
    QStringList problems;
    JobContext reading;
    reading.notify = [&](const Notice& notice) { problems << notice.text; };
    const trace::Trace trace = trace::readRecording(recording.folder(), reading);
    const Sightings seen{QDir(recording.folder())};
    if (folder.exists(dump::refusalFile))
        throw JobError(QString("That launch cannot be captured: %1.")
                           .arg(QString::fromUtf8(readFileStart(folder.filePath(dump::refusalFile), 1000))));
    if (!folder.exists(dump::indexFile))
        throw folder.exists() ? JobError("The program ended while the launch was being saved.")
                              : whyNothing(settings, seen, ending, problems);

    kernel::Capture capture = kernel::readCapture(folder.path());
    completeOrigin(capture, settings, trace);
    if (const qsizetype count = seen.kernels.filter(settings.name).size(); count > 1)
        context.notify({false, QString("Up to that launch, %1 kernels had '%2' in their names, and the "
                                       "launches of all were counted.")
                                   .arg(QString::number(count), elided(settings.name, shownLetters))});
    if (ending.exitCode != 0 && !ending.wasStopped)
        context.notify(
            {true,
             QString("After the launch, the program ended with the exit code %1.").arg(ending.exitCode)});
    return capture;
}

} // namespace warpbench::capture
