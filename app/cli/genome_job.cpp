#include "app/cli/genome_job.h"

#include "app/cli/plot_process.h"
#include "app/cli/terminal_job.h"
#include "core/job/path_marks.h"
#include "core/project/project.h"

#include <QTemporaryDir>

namespace warpbench::cli {

QString sequenceFilesHelp()
{
    return "Files are FASTA, FASTQ, GenBank, EMBL, GFF3, 2bit or BAM, compressed or not. '-' is standard "
           "input.";
}

QList<QCommandLineOption> plotOptions()
{
    return {{"plot", "Save a dot plot as PNG, PDF or SVG.", "file"},
            {"sort-contigs", "Order and flip the plot's query records, and hide unmatched ones."}};
}

void requireSafeOutputs(const Arguments& arguments, const align::JobSettings& settings, Content output)
{
    // What is marked for a target is checked when the job is sent.
    const bool isMarked =
        settings.outputPath.startsWith(remoteMark) || settings.outputPath.startsWith(localMark);
    if (!settings.outputPath.isEmpty() && !(isMarked && arguments.isSet("on")))
        settings.destination().require(output);
    if (arguments.isSet("plot")) {
        arguments.destination("plot", settings.inputPaths()).require(Content::Picture);
        requirePlotPossible(arguments.value("plot"));
    } else if (arguments.isSet("sort-contigs")) {
        throw arguments.usageError("--sort-contigs applies to a plot, so it needs --plot.");
    }
}

Run runGenomeJob(const Arguments& arguments, const Request& request, const align::JobSettings& settings,
                 const GenomeJobExtras& extras)
{
    TerminalJob job(arguments, settings.outputPath == "-");
    JobContext& context = job.context();
    context.wantsResult = arguments.isSet("json") || arguments.isSet("summary") || extras.wantsResult;
    std::ranges::for_each(extras.notices, context.notify);

    // Plots and lists come from a saved run, so without a project they need a temporary one.
    QString project = arguments.projectPath();
    std::optional<QTemporaryDir> scratch;
    if (project.isEmpty() && (arguments.isSet("plot") || extras.useSavedRun)) {
        if (!scratch.emplace().isValid())
            throw JobError(QString("Cannot make a temporary folder: %1.").arg(scratch->errorString()));
        project = scratch->filePath("plot.wbproj");
    }
    TraceFile traceFile(arguments.destination("trace", settings.inputPaths()), project);
    Run run = job.run(request, {project, &traceFile, !scratch});
    if (const std::optional<Notice> notice =
            extras.noticeOn && !run.result.isEmpty() ? extras.noticeOn(run) : std::nullopt)
        context.notify(*notice);
    if (arguments.isSet("plot"))
        drawPlot(
            {project, run.id, arguments.value("plot"), arguments.isSet("sort-contigs"), settings.isForced},
            context);
    if (extras.useSavedRun)
        extras.useSavedRun(Project::open(project), run, context.stop);
    if (scratch)
        run.id = 0;
    return run;
}

} // namespace warpbench::cli
