#include "app/cli/program_runs.h"

#include "app/cli/cancellation.h"
#include "app/cli/console.h"
#include "app/cli/jobs.h"
#include "app/cli/terminal_job.h"
#include "app/cli/trace_file.h"
#include "core/base/printable.h"
#include "core/base/units.h"
#include "core/job/path_marks.h"
#include "core/trace/describe.h"
#include "core/trace/record/traced_program.h"
#include "core/trace/trace_job.h"

#include <QDir>

namespace warpbench::cli {
namespace {

QString gistOf(const Run& run, const QString& path)
{
    const auto count = [&](const char* key, const QString& one, const QString& several) {
        return formatCount(run.result[key].toInteger(), one, several);
    };
    const QString failed =
        run.result["failed"].toInteger() > 0 ? " (" + count("failed", "failed", "failed") + ')' : "";
    return QString("warpbench: %1%2, %3 and %4 are in %5.\n'warpbench trace summary' and warpbench-gui show "
                   "them.")
        .arg(count("calls", "call", "calls"), failed, count("kernels", "kernel", "kernels"),
             count("copies", "copy", "copies"), printableLine(path));
}

TraceFile traceFileFor(const trace::Settings& settings, const Arguments& parser)
{
    Destination destination = parser.destination("output", {"-"});
    destination.jobInputs << settings.namedFiles();
    if (!destination.path.isEmpty() || parser.isSet("project"))
        return {destination, parser.projectPath()};
    destination.path = QFileInfo(settings.command.front())
                           .fileName()
                           .section('\\', -1)
                           .remove(localMark)
                           .remove(remoteMark) +
                       trace::fileSuffix;
    return {destination, {}, TraceFile::Name::Default};
}

/// A program may have run for hours, so what it left is kept if the trace cannot be saved.
Run recordInto(TraceFile& file, const trace::Settings& settings, const JobContext& context)
{
    trace::Recording recording(file.path());
    const Job job = [&](const QJsonObject& /*settings*/, const JobContext& keeping) {
        return trace::recordProgram(settings, recording, keeping);
    };
    try {
        return file.save(job, {trace::jobKind, settings.toJson()}, context);
    } catch (...) {
        if (QDir(recording.folder()).isEmpty())
            throw;
        recording.keep();
        const Error error = Error::fromCurrentException();
        throw Error(error.code(), error.message(),
                    QString("%1\nThe recording is still in %2, which 'warpbench trace export' reads.")
                        .arg(error.advice(), printableLine(recording.folder()))
                        .trimmed());
    }
}

/// Ctrl+C and the like end the program, and not this one.
template <typename Work>
auto withTerminalLent(const Arguments& parser, const Work& work)
{
    const Cancellation cancellation(Cancellation::Signals::Finish);
    Console console(parser.isSet("quiet"), true);
    JobContext context = console.contextFor(cancellation.token());
    context.progress = [](const Progress&) {};
    context.finish = cancellation.finishToken();
    return work(context);
}

/// The program gets no input there, and all that it prints comes to standard output.
Run runRemotely(trace::Settings settings, const ProgramRequest& requestFor, TraceFile* file,
                const Arguments& parser)
{
    settings.sharesTerminal = false;
    settings.publishesBytes = !parser.isSet("detach");
    for (QString* path : {&settings.command.front(), &settings.folder})
        *path = withRemoteHome(*path);
    TerminalJob job(parser, true);
    job.context().publish = [](const QJsonObject& update) {
        writeFile("-", QByteArray::fromBase64(update["bytes"].toString().toLatin1()));
    };
    return job.run(requestFor(settings), {parser.projectPath(), file});
}

} // namespace

QList<QCommandLineOption> programOptions()
{
    return {{{"o", "output"},
             "Save the trace here (the program's name, with .wbtrace and if need be a number).",
             "file"},
            forceOption(),
            {"json", "Print the trace's summary as JSON, after the program's own output."}};
}

trace::Settings programSettings(const JobArguments& parser)
{
    auto settings = trace::Settings::fromJson(parser.request().settings);
    settings.sharesTerminal = true;
    return settings;
}

int recordInTerminal(const trace::Settings& settings, const Arguments& parser)
{
    TraceFile file = traceFileFor(settings, parser);
    const auto requestFor = [](const trace::Settings& own) { return Request{trace::jobKind, own.toJson()}; };
    const auto recordHere = [&](const JobContext& context) { return recordInto(file, settings, context); };
    const Run run = targetIn(parser).isEmpty() ? withTerminalLent(parser, recordHere)
                                               : runRemotely(settings, requestFor, &file, parser);
    if (parser.isSet("json"))
        printJson(trace::toFullJson(run));
    else if (!parser.isSet("quiet"))
        printMessage(gistOf(run, file.path().isEmpty() ? parser.projectPath() : file.path()));
    return run.result["exit_code"].toInt();
}

Run executeWithProgram(trace::Settings program, const ProgramRequest& requestFor, const Arguments& parser,
                       const std::function<void(const QJsonObject&)>& publish)
{
    if (!targetIn(parser).isEmpty())
        return runRemotely(program, requestFor, nullptr, parser);
    program.sharesTerminal = true;
    return withTerminalLent(parser, [&](JobContext context) {
        context.publish = publish;
        return execute(requestFor(program), context, parser.projectPath(), nullptr);
    });
}

int runInTerminal(const trace::Settings& settings, const Arguments& parser)
{
    return withTerminalLent(parser, [&](const JobContext& context) {
        return trace::runProgram(settings, nullptr, context).exitCode;
    });
}

} // namespace warpbench::cli
