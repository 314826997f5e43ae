#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/job_arguments.h"
#include "app/cli/plot_process.h"
#include "app/cli/terminal_job.h"
#include "core/align/align_job.h"
#include "core/align/result/describe.h"
#include "core/align/result/match_store.h"
#include "core/align/settings.h"
#include "core/genome/call/breakpoints.h"
#include "core/genome/call/differences.h"
#include "core/genome/formats/difference_csv.h"
#include "core/job/path_marks.h"
#include "core/project/project.h"
#include "core/report/plain_text.h"
#include "registry.h"

#include <QTemporaryDir>

namespace warpbench::cli {
namespace {

void requireSafeOutputs(const Arguments& arguments, const align::Settings& settings)
{
    // What is marked for a target is checked when the job is sent.
    const bool isMarked =
        settings.outputPath.startsWith(remoteMark) || settings.outputPath.startsWith(localMark);
    if (!settings.outputPath.isEmpty() && !(isMarked && arguments.isSet("on")))
        settings.destination().require(Content::JobOutput);
    for (const QString& option : QStringList{"plot", "differences", "breakpoints"}) {
        if (arguments.isSet(option) && option != "plot" && !settings.gapped.isOn)
            throw arguments.usageError(QString("--%1 needs --gapped.").arg(option));
        if (arguments.value(option) == "-" && (settings.outputPath == "-" || arguments.isSet("json")))
            throw arguments.usageError(QString("--%1 needs a file of its own.").arg(option));
        if (arguments.isSet(option))
            arguments.destination(option, settings.inputPaths())
                .require(option == "plot" ? Content::Picture : Content::Differences);
    }
    if (arguments.isSet("plot"))
        requirePlotPossible(arguments.value("plot"));
    else if (arguments.isSet("sort-contigs"))
        throw arguments.usageError("--sort-contigs applies to a plot, so it needs --plot.");
}

void writeLists(const Arguments& arguments, const align::MatchSet& set, const std::stop_token& stop)
{
    const std::vector<genome::Segment> segments = genome::oneToOneSegments(set);
    if (arguments.isSet("differences"))
        genome::writeDifferencesCsv(set, genome::listDifferences(set, segments, stop),
                                    arguments.destination("differences"), stop);
    if (arguments.isSet("breakpoints"))
        genome::writeBreakpointsCsv(set, genome::findBreakpoints(set, segments),
                                    arguments.destination("breakpoints"));
}

Run alignAndPlot(const Arguments& arguments, const align::Settings& settings)
{
    TerminalJob job(arguments, settings.outputPath == "-");
    JobContext& context = job.context();
    context.wantsResult = arguments.isSet("json") || arguments.isSet("summary") || settings.compareDevices;
    if (arguments.isSet("save"))
        context.notify({true, "-save and -load are ignored: the index is always built afresh."});

    const bool wantsLists = arguments.isSet("differences") || arguments.isSet("breakpoints");
    // Plots and lists come from a saved run, so without a project they need a temporary one.
    QString project = arguments.projectPath();
    std::optional<QTemporaryDir> scratch;
    if (project.isEmpty() && (arguments.isSet("plot") || wantsLists)) {
        if (!scratch.emplace().isValid())
            throw JobError(QString("Cannot make a temporary folder: %1.").arg(scratch->errorString()));
        project = scratch->filePath("plot.wbproj");
    }

    TraceFile traceFile(arguments.destination("trace", settings.inputPaths()), project);
    Run run = job.run({align::jobKind, settings.toJson()}, {project, &traceFile, !scratch});
    if (const std::optional<Verdict> missed = run.result.isEmpty() ? std::nullopt : align::missedStrand(run);
        missed && !arguments.isSet("summary"))
        context.notify({true, missed->headline + ". " + missed->reason});
    if (arguments.isSet("plot"))
        drawPlot(
            {project, run.id, arguments.value("plot"), arguments.isSet("sort-contigs"), settings.isForced},
            context);
    if (wantsLists)
        writeLists(arguments, align::loadMatchSet(Project::open(project), run, context.stop), context.stop);
    if (scratch)
        run.id = 0;
    return run;
}

void alignCommand(const QStringList& arguments)
{
    const JobArguments parser(
        align::settingTable(), align::withNucmerNames(arguments), "REFERENCE QUERY...",
        "Finds the maximal exact matches between a reference and queries, as mummer does,\n"
        "or with --gapped aligns them, as nucmer does.\n"
        "Files are FASTA or FASTQ, plain or gzip. '-' is standard input.",
        {{"plot", "Save a dot plot as PNG or PDF.", "file"},
         {"sort-contigs", "Order and flip the plot's query records, and hide unmatched ones."},
         {"differences", "Save the SNPs and indels of the one-to-one alignments as CSV. It needs --gapped.",
          "file"},
         {"breakpoints",
          "Save their inversions, other rearrangements and long indels as CSV. It needs --gapped.", "file"}});
    const auto settings = align::Settings::fromJson(parser.request().settings);
    requireSafeOutputs(parser, settings);

    const Run run = alignAndPlot(parser, settings);
    if (parser.isSet("json"))
        printJson(run.toJson());
    else if (parser.isSet("summary"))
        printResult(toPlainText(align::describe(run)));
    else if (settings.compareDevices && !parser.isSet("quiet"))
        printMessage(toPlainText(align::describe(run)));
}

} // namespace

} // namespace warpbench::cli

warpbench::cli::Command warpbench::align::Registration::command()
{
    return {jobKind, "Find the maximal exact matches between genomes, as mummer does", cli::alignCommand};
}
