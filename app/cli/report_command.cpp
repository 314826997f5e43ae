#include "app/cli/arguments.h"
#include "app/cli/cancellation.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/plot_process.h"
#include "app/cli/trace_file.h"
#include "core/kinds/report_order.h"
#include "core/project/project.h"
#include "core/project/run_choice.h"
#include "core/report/data_export.h"
#include "core/report/plain_text.h"
#include "core/trace/exchange/import.h"
#include "core/trace/settings.h"
#include "core/trace/trace_job.h"

#include <QFileInfo>
#include <QTemporaryDir>

#include <cmath>

namespace warpbench::cli {
namespace {

using Outcome = Change::Outcome;

QList<QCommandLineOption> reportOptions()
{
    return {{{"o", "output"},
             "Write a report: .html, .pdf, .md, .csv or .json, or '-' for standard output.",
             "file"},
            {"format", "html, pdf, md, csv or json (by the output's extension).", "format"},
            {{"anonymous", "anonymise", "anonymize"},
             "Keep only figures, versions and findings: no names, notes, paths or commands."},
            forceOption(),
            {"json", "Print JSON."},
            {"quiet", "Print no warnings."}};
}

/// No choice means all runs that are not damaged.
Selection selectionOf(const QString& projectPath, const QStringList& choices)
{
    const Project project = Project::open(projectPath);
    const QList<Run> runs = project.runs();
    return {projectPath, choices.isEmpty() ? idsOf(withoutDamaged(runs, projectPath))
                                           : chosenIds(runs, choices.join(','), projectPath)};
}

/// Another tool's trace, or its ranks, as a run of the project at `importsPath`.
Selection imported(const QStringList& paths, const QString& importsPath)
{
    const Cancellation cancellation;
    JobContext context;
    context.stop = cancellation.token();
    const Request request{trace::jobKind, trace::Settings::importing(paths).toJson()};
    return {importsPath, {TraceFile({}, importsPath).save(trace::runTraceJob, request, context).id}};
}

Selection lastRunOf(const QString& path, const QString& importsPath)
{
    return trace::isImportable(path) ? imported({path}, importsPath) : selectionOf(path, {"last"});
}

/// It has no runs yet, and no output if none was asked for.
ReportOrder orderFrom(const Arguments& arguments)
{
    ReportOrder order{{},
                      {},
                      arguments.filePath("output"),
                      ReportOrder::Format::Json,
                      arguments.isSet("anonymous"),
                      arguments.isSet("force")};
    if (order.outputPath.isEmpty() && arguments.isSet("format"))
        order.outputPath = "-";
    if (order.outputPath == "-" && arguments.isSet("json") == arguments.isSet("format"))
        throw arguments.usageError("To print to standard output, give either --format or --json.");
    if (arguments.isSet("format") || (!order.outputPath.isEmpty() && order.outputPath != "-"))
        order.format = ReportOrder::formatNamed(arguments.isSet("format") ? arguments.value("format")
                                                                          : order.outputPath);
    return order;
}

void write(const ReportOrder& order)
{
    order.requirePossible();
    if (!order.isDrawn()) {
        order.save(order.text());
        return;
    }
    const Cancellation cancellation;
    drawReport(order, cancellation.token());
}

std::optional<double> limitFrom(const Arguments& arguments)
{
    if (!arguments.isSet("fail-if-slower"))
        return std::nullopt;
    const QString text = arguments.value("fail-if-slower");
    bool isNumber = false;
    const double percent = (text.endsWith('%') ? text.chopped(1) : text).toDouble(&isNumber);
    if (!isNumber || !std::isfinite(percent) || percent < 0)
        throw arguments.usageError(
            QString("--fail-if-slower takes a percentage such as 5 or 2.5, not '%1'.").arg(text));
    return percent / 100;
}

QString listOf(const QList<Change>& changes)
{
    QStringList parts;
    for (const Change& change : changes)
        parts << QString("%1 (%2)").arg(change.measure().label, formatChange(change.estimate.share));
    return parts.join(", ");
}

/// A check must not pass because there was nothing to check, or because the work was not done.
void requireNoSlower(const Comparison& comparison, double limit, const Arguments& arguments)
{
    if (comparison.hasNewlyFailed())
        throw JobError("A later run failed, so its times cannot be trusted.");
    if (comparison.hasPartialRun())
        throw InputError("A run is incomplete, so --fail-if-slower cannot judge it.");
    if (!comparison.obstacle.isEmpty())
        throw InputError("--fail-if-slower cannot judge these runs.", comparison.obstacle);
    if (!comparison.hasTimings())
        throw InputError("These runs have no timed figure in common, so --fail-if-slower cannot judge them.");

    if (comparison.after.back().digest.pairUp != nullptr && comparison.direction() == "faster")
        return; // Its parts are not separate results, as those of a benchmark are.

    const auto beyondLimit = [&](Outcome outcome) {
        QList<Change> changes = comparison.decisive(outcome);
        changes.removeIf([&](const Change& change) {
            return change.estimate.share * (change.measure().isRate ? -1 : 1) <= limit;
        });
        return changes;
    };
    if (const QList<Change> slower = beyondLimit(Outcome::Slower); !slower.isEmpty())
        throw JobError(
            QString("Slower by more than %1%: %2.").arg(QString::number(100 * limit), listOf(slower)));
    const QList<Change> unsure = beyondLimit(Outcome::WithinNoise);
    if (!unsure.isEmpty() && unsure.front().measure().role == Measure::Role::Decides &&
        comparison.direction() == "unknown")
        throw JobError(QString("Past the limit, though too noisy to be sure: %1.").arg(listOf(unsure)),
                       "Record more steps, or give more runs on each side.");
    if (!unsure.isEmpty() && !arguments.isSet("quiet"))
        printWarning(QString("Past the limit, but within noise: %1. More runs on each "
                             "side would tell.")
                         .arg(listOf(unsure)));
}

} // namespace

void reportCommand(const QStringList& arguments)
{
    const Arguments parser(
        arguments, "PROJECT [RUN...] -o FILE",
        QString("Writes a report of a project's runs, or of all of them. It needs no display.\n") +
            runChoiceHelp +
            "\nIn place of a project, give a trace, or the files or the folder of a job's ranks.",
        reportOptions());
    const QStringList given = parser.positionalArguments();
    ReportOrder order = orderFrom(parser);
    if (parser.isSet("json") && order.format != ReportOrder::Format::Json)
        throw parser.usageError("--json contradicts the report's format.");
    if (order.outputPath.isEmpty() && parser.isSet("json"))
        order.outputPath = "-";
    if (given.value(0).isEmpty() || order.outputPath.isEmpty())
        throw parser.usageError("Give a project file or a trace, and the report's file with -o.");
    const QTemporaryDir scratch;
    if (trace::isImportable(given.front())) {
        order.runs = imported(given, scratch.filePath("traces"));
        order.otherInputs = trace::traceFilesIn(given);
    } else {
        order.runs = selectionOf(given.front(), given.mid(1));
    }
    write(order);
}

void compareCommand(const QStringList& arguments)
{
    const Arguments parser(
        arguments, "PROJECT BEFORE AFTER",
        QString("Says what got faster or slower from one run to another of its kind, and what differed.\n") +
            runChoiceHelp +
            "\nSeveral runs on a side are repeats, which narrow the confidence intervals.\n"
            "Or give just two files, BEFORE and AFTER: projects (their last runs), traces, or folders of "
            "ranks.",
        reportOptions() << QCommandLineOption(
            "fail-if-slower", "Exit with 1 if a figure is slower by more than this, and by more than noise.",
            "percent"));
    const QStringList given = parser.positionalArguments();
    const bool areFiles = given.size() == 2 && QFileInfo::exists(given[1]);
    if (given.contains(QString()) || (given.size() != 3 && !areFiles))
        throw parser.usageError("Give a project file and two runs, or two files.");
    const std::optional<double> limit = limitFrom(parser);
    ReportOrder order = orderFrom(parser);
    const QTemporaryDir scratch;
    const QString imports = scratch.filePath("traces");
    order.earlier = areFiles ? lastRunOf(given[0], imports) : selectionOf(given[0], {given[1]});
    order.runs = areFiles ? lastRunOf(given[1], imports) : selectionOf(given[0], {given[2]});
    if (areFiles)
        order.otherInputs = trace::traceFilesIn(given);

    const Comparison comparison = order.comparison();
    if (!order.outputPath.isEmpty())
        write(order);
    if (order.outputPath != "-" && parser.isSet("json"))
        printJson(toJson(comparison));
    else if (order.outputPath != "-")
        printResult(toPlainText(describe(comparison)));
    if (!parser.isSet("quiet")) {
        for (const Notice& notice : describe(comparison).notices)
            printWarning(notice.text);
    }
    if (limit)
        requireNoSlower(comparison, *limit, parser);
}

} // namespace warpbench::cli
