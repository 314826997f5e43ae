#include "app/cli/align_options.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/gapped_options.h"
#include "app/cli/plot_process.h"
#include "app/cli/terminal_job.h"
#include "core/align/align_job.h"
#include "core/align/result/alignment_store.h"
#include "core/align/result/breakpoint_list.h"
#include "core/align/result/describe.h"
#include "core/align/result/differences.h"
#include "core/base/output_file.h"
#include "core/job/luggage.h"
#include "core/project/output_guard.h"
#include "core/project/project.h"
#include "core/report/plain_text.h"

#include <QDir>
#include <QTemporaryDir>

namespace warpbench::cli {
namespace {

void requireSafeOutputs(const Arguments& arguments, const align::Settings& settings)
{
    QStringList seen;
    for (const QString& option :
         QStringList{"output", "plot", "differences", "breakpoints", "project", "trace"}) {
        // What is marked for a target is checked when the job is sent.
        const bool isMarked =
            arguments.value(option).startsWith(remoteMark) || arguments.value(option).startsWith(localMark);
        if (!arguments.isSet(option) || (option == "output" && isMarked && arguments.isSet("on")))
            continue;
        const QFileInfo file(arguments.value(option));
        const QString path = file.exists() ? file.canonicalFilePath() : file.absoluteFilePath();
        if (file.filePath().isEmpty() || seen.contains(path))
            throw arguments.usageError(QString("--%1 needs a file of its own.").arg(option));
        seen << path;
        if (option == "project" || option == "trace") { // These may be projects already.
            requireWritable(file.filePath());
            requireNotInput(file.filePath(), settings.inputPaths());
        } else {
            requireHarmlessOutput(file.filePath(), settings.inputPaths());
        }
    }
    for (const QString& option : QStringList{"differences", "breakpoints"}) {
        if (arguments.value(option) == "-" && (settings.outputPath == "-" || arguments.isSet("json")))
            throw arguments.usageError(QString("--%1 needs a file of its own.").arg(option));
    }
    if (arguments.isSet("plot"))
        requirePlotPossible(arguments.value("plot"));
    else if (arguments.isSet("sort-contigs"))
        throw arguments.usageError("--sort-contigs applies to a plot, so it needs --plot.");
}

void writeLists(const Arguments& arguments, const align::Alignment& alignment, const std::stop_token& stop)
{
    if (arguments.isSet("differences"))
        align::writeDifferencesCsv(alignment, align::listDifferences(alignment, true, stop),
                                   arguments.value("differences"), stop);
    if (arguments.isSet("breakpoints"))
        align::writeBreakpointsCsv(alignment, align::listBreakpoints(alignment),
                                   arguments.value("breakpoints"));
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
            throw Error(ErrorCode::Failed,
                        QString("Cannot make a temporary folder: %1.").arg(scratch->errorString()));
        project = scratch->filePath("plot.wbproj");
    }

    Run run = job.run({align::jobKind, settings.toJson()}, {project, arguments.filePath("trace"), !scratch});
    if (arguments.isSet("plot"))
        drawPlot({project, run.id, arguments.value("plot"), arguments.isSet("sort-contigs")}, context);
    if (wantsLists)
        writeLists(arguments, align::loadAlignment(Project::open(project), run, context.stop), context.stop);
    if (scratch)
        run.id = 0;
    return run;
}

} // namespace

void alignCommand(const QStringList& arguments)
{
    const Arguments parser(
        withNucmerNames(arguments), "REFERENCE QUERY...",
        "Finds the maximal exact matches between a reference and queries, as mummer does,\n"
        "or with --gapped aligns them, as nucmer does.\n"
        "Files are FASTA or FASTQ, plain or gzip. '-' is standard input.",
        alignOptions() + targetOptions());
    const align::Settings settings = alignSettings(parser);
    requireSafeOutputs(parser, settings);

    const Run run = alignAndPlot(parser, settings);
    if (parser.isSet("json"))
        printJson(run.toJson());
    else if (parser.isSet("summary"))
        printResult(toPlainText(align::describe(run)));
    else if (settings.compareDevices && !parser.isSet("quiet"))
        printMessage(toPlainText(align::describe(run)));
}

} // namespace warpbench::cli
