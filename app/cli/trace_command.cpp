#include "app/cli/arguments.h"
#include "app/cli/cancellation.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/program_runs.h"
#include "app/cli/terminal_job.h"
#include "app/cli/trace_file.h"
#include "core/job/run.h"
#include "core/project/project.h"
#include "core/report/plain_text.h"
#include "core/trace/describe.h"
#include "core/trace/exchange/export.h"
#include "core/trace/exchange/import.h"
#include "core/trace/settings.h"
#include "core/trace/trace_job.h"
#include "core/trace/trace_store.h"
#include "registry.h"

namespace warpbench::cli {
namespace {

constexpr const char* usage =
    "Usage: warpbench trace record [-o FILE] -- PROGRAM [ARGS]   Record a program's CUDA calls and GPU work\n"
    "       warpbench trace summary FILE...                     Show where the time went, with advice\n"
    "       warpbench trace export FILE -o FILE                 Convert a trace\n\n"
    "'warpbench trace COMMAND --help' lists a command's options.";

constexpr const char* readableFiles =
    "FILE is a Warpbench trace or project, Chrome JSON from PyTorch, JAX or TensorFlow, or an\n"
    "Nsight Systems SQLite export. The last two may be gzipped.";

QCommandLineOption runOption()
{
    return {"run", "The trace to take from a project (the newest).", "number"};
}

void record(const QStringList& arguments)
{
    const JobArguments parser(
        trace::settingTable(), arguments, "-- PROGRAM [ARGS]",
        "Runs a program, and records its CUDA calls and GPU work and those of its children.\nThe exit code "
        "is the program's.",
        programOptions(), Arguments::ParseAsPositionalArguments);
    throw Exit(recordInTerminal(programSettings(parser), parser));
}

QString fileIn(const Arguments& parser)
{
    if (parser.positionalArguments().size() != 1 || parser.positionalArguments().front().isEmpty())
        throw parser.usageError("Give one trace file.");
    if (parser.isSet("run") && !Project::isAt(parser.positionalArguments().front()))
        throw parser.usageError("--run chooses among the runs of a project, and this file is none.");
    return parser.positionalArguments().front();
}

Run savedRun(const Project& project, const Arguments& parser)
{
    const qint64 wanted = parser.positiveNumber("run", 0);
    qint64 found = 0;
    for (const Run& run : project.runs()) {
        // A damaged run may have been the newest trace.
        if ((run.request.kind == trace::jobKind || isDamaged(run)) && (wanted == 0 || wanted == run.id))
            found = run.id;
    }
    if (found == 0)
        throw InputError(
            wanted == 0
                ? QString("%1 holds no trace.").arg(fileIn(parser))
                : QString("Run %2 of %1 is not a trace.").arg(fileIn(parser), QString::number(wanted)));
    project.requireWhole(found);
    return masked(project.run(found));
}

Request importOf(const QStringList& paths)
{
    return {trace::jobKind, trace::Settings::importing(paths).toJson()};
}

void summarise(const QStringList& arguments)
{
    const Arguments parser(
        arguments, "FILE...",
        QString("Shows where a trace's time went, with advice. Several files, or a folder, are the ranks of "
                "one job.\n") +
            readableFiles,
        QList<QCommandLineOption>{runOption(), projectOption(), {"json", "Print JSON."}, quietOption()} +
            targetOptions());
    const QStringList paths = parser.positionalArguments();
    const bool areRanks = paths.size() > 1 && !parser.isSet("run") && !paths.contains(QString());
    if (areRanks && std::ranges::any_of(paths, Project::isAt))
        throw parser.usageError("A Warpbench trace is summarised by itself. Give one trace file.");
    const QString path = areRanks ? paths.front() : fileIn(parser);
    const bool isSaved = Project::isAt(path);
    if (isSaved && parser.isSet("project"))
        throw parser.usageError("--project adds an imported trace, and this one is in a project already.");
    const Run run =
        isSaved ? savedRun(Project::open(path), parser) : executeInTerminal(importOf(paths), parser);
    if (parser.isSet("json"))
        printJson(trace::toFullJson(run));
    else
        printResult(toPlainText(trace::describe(run)));
}

void convert(const QStringList& arguments)
{
    const Arguments parser(
        arguments, "FILE -o FILE",
        QString("Writes a trace as Chrome JSON (.json), which Perfetto opens, or as CSV (.csv), or\n"
                "imports one as a compact Warpbench trace (.wbtrace).\n") +
            readableFiles,
        {{{"o", "output"}, "The file to write, or '-' for standard output.", "file"},
         {"format", "json or csv (by the output's extension).", "format"},
         runOption(),
         forceOption(),
         quietOption()});
    const QString path = fileIn(parser);
    Destination destination = parser.destination("output", trace::traceFilesAt(path));
    const QString& output = destination.path;
    if (output.isEmpty())
        throw parser.usageError("Give the file to write, with -o.");
    const Cancellation cancellation;
    Console console(parser.isSet("quiet"), output == "-");
    const JobContext context = console.contextFor(cancellation.token());
    if (output.endsWith(trace::fileSuffix) && !parser.isSet("format") && !Project::isAt(path)) {
        TraceFile(destination, {}).save(trace::runTraceJob, importOf({path}), context);
        return;
    }
    const auto format = trace::exportFormatOf(parser.isSet("format") ? '.' + parser.value("format") : output);
    if (!format)
        throw parser.usageError(
            "The output's name must end in .json or .csv, or --format must be one of those.");
    const std::optional<Run> saved =
        Project::isAt(path) ? std::optional(savedRun(Project::open(path), parser)) : std::nullopt;
    if (saved)
        destination.protect(*saved);
    destination.require(Content::TraceExport);
    trace::exportTrace(saved ? trace::loadTrace(Project::open(path), saved->id, context.stop)
                             : trace::importJob({path}, context).trace,
                       trace::allTime, *format, destination, context.stop);
}

void traceCommand(const QStringList& arguments)
{
    dispatchSubcommand(arguments, {{"record", record}, {"summary", summarise}, {"export", convert}}, usage);
}

} // namespace

} // namespace warpbench::cli

warpbench::cli::Command warpbench::trace::Registration::command()
{
    return {jobKind, "Record a program's CUDA calls, and show where the time went", cli::traceCommand};
}
