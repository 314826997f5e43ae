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
    "       warpbench trace export FILE... -o FILE              Convert a trace\n\n"
    "'warpbench trace COMMAND --help' lists a command's options.";

constexpr const char* readableFiles =
    "FILE is a Warpbench trace or project, Chrome JSON from PyTorch, JAX or TensorFlow, or an\n"
    "Nsight Systems SQLite export. The last two may be gzip-compressed.";

QCommandLineOption runOption()
{
    return {"run", "The run to read, if FILE is a project (the newest trace).", "number"};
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
        throw parser.usageError("--run chooses among the runs of a project, and this file is not a project.");
    return parser.positionalArguments().front();
}

/// One file of any sort, or the ranks of a job.
QStringList filesIn(const Arguments& parser)
{
    QStringList paths = parser.positionalArguments();
    if (paths.size() < 2 || parser.isSet("run") || paths.contains(QString()))
        return {fileIn(parser)};
    if (std::ranges::any_of(paths, Project::isAt))
        throw parser.usageError("A Warpbench trace cannot be merged with other files. Give one trace file.");
    return paths;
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
    const QStringList paths = filesIn(parser);
    const QString& path = paths.front();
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
        arguments, "FILE... -o FILE",
        QString("Writes a trace as Chrome JSON (.json), which Perfetto opens, or as CSV (.csv), or\n"
                "as a compact Warpbench trace (.wbtrace). Several files, or a folder, are the ranks of one "
                "job.\n") +
            readableFiles,
        {{{"o", "output"}, "The file to write, or '-' for standard output.", "file"},
         {"format", "json or csv (by the output's extension).", "format"},
         runOption(),
         forceOption(),
         quietOption()});
    const QStringList paths = filesIn(parser);
    const QString& path = paths.front();
    Destination destination = parser.destination("output", trace::traceFilesIn(paths));
    const QString& output = destination.path;
    if (output.isEmpty())
        throw parser.usageError("Give the file to write, with -o.");
    const Cancellation cancellation;
    Console console(parser.isSet("quiet"), output == "-");
    const JobContext context = console.contextFor(cancellation.token());
    const auto format = trace::exportFormatOf(parser.isSet("format") ? '.' + parser.value("format") : output);
    if (!format && (parser.isSet("format") || !output.endsWith(trace::fileSuffix)))
        throw parser.usageError(
            "The output's name must end in .wbtrace, .json or .csv, or --format must be json or csv.");
    const std::optional<Run> saved =
        Project::isAt(path) ? std::optional(savedRun(Project::open(path), parser)) : std::nullopt;
    if (saved)
        destination.protect(*saved);
    if (!format) {
        TraceFile file(destination, {});
        if (saved)
            file.copy(*saved, Project::open(path).spoolOf(saved->id), context.stop);
        else
            file.save(trace::runTraceJob, importOf(paths), context);
        return;
    }
    destination.require(Content::TraceExport);
    trace::exportTrace(saved ? trace::loadTrace(Project::open(path), saved->id, context.stop)
                             : trace::importJob(paths, context).trace,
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
