#include "app/cli/commands.h"
#include "app/cli/genome_job.h"
#include "app/cli/plot_process.h"
#include "app/cli/terminal_job.h"
#include "core/align/job_settings.h"
#include "core/identity/describe.h"
#include "core/identity/formats.h"
#include "core/identity/genome_files.h"
#include "core/identity/identity_job.h"
#include "core/job/path_marks.h"
#include "core/kinds/kinds.h"
#include "core/kinds/rerun.h"
#include "core/report/plain_text.h"
#include "registry.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QTemporaryDir>

namespace warpbench::cli {
namespace {

using identity::Settings;

/// A run against a set of others goes on only with another such, if there is a choice.
std::optional<Run> runToGoOnFrom(const QString& projectPath, bool isAgainst)
{
    if (!Project::isAt(projectPath))
        return std::nullopt;
    const Project project = Project::open(projectPath);
    QList<Run> runs = intactAmong(project.runs());
    runs.removeIf([](const Run& run) { return run.request.kind != identity::jobKind; });
    std::ranges::stable_partition(runs, [&](const Run& run) {
        return run.request.settings["against"].toArray().isEmpty() == isAgainst;
    });
    return runs.isEmpty() ? std::nullopt : std::optional(project.run(runs.back().id));
}

/// With its genomes where they are now, if they have moved with the project.
Settings savedSettingsOf(const Run& run, const QString& projectPath)
{
    const bool hasAll =
        std::ranges::all_of(run.inputs, [](const InputFile& input) { return QFileInfo::exists(input.path); });
    return Settings::fromJson((hasAll ? run.request : Rerun(run, projectPath).repetition().request).settings);
}

/// A saved run gives the pairs that it has, and with --add its genomes and its threshold too.
Settings completed(Settings settings, const JobArguments& parser, const JobContext& context)
{
    identity::gatherGenomes(settings, context);
    const std::optional<Run> earlier = runToGoOnFrom(parser.projectPath(), !settings.againstPaths.isEmpty());
    if (parser.isSet("add") && !earlier)
        throw parser.usageError("--add needs a --project that contains an earlier identity run.");
    if (!earlier)
        return settings;
    settings.earlier = identity::Result::packed(*earlier);
    if (parser.isSet("add")) {
        const Settings saved = savedSettingsOf(*earlier, parser.projectPath());
        identity::addGenomes(settings, saved);
        settings.threshold = parser.isSet("threshold") ? settings.threshold : saved.threshold;
    }
    return settings;
}

void requireFittingName(const QString& path)
{
    if (const QString suffix = QFileInfo(path).suffix().toLower(); suffix == "csv" || suffix == "json")
        throw UsageError("-o writes a tab-separated table (.tsv), a matrix (.phy) or a tree (.nwk).",
                         "--json prints JSON.");
    align::requireFittingName(path, {});
}

void requireOutputs(const JobArguments& parser, const Settings& settings)
{
    if (!settings.outputPath.isEmpty() && !settings.outputPath.startsWith(remoteMark) &&
        !settings.outputPath.startsWith(localMark))
        settings.destination().require(Content::Identities);
    if (!parser.isSet("format"))
        requireFittingName(settings.outputPath);
    if (parser.isSet("groups") && !settings.againstPaths.isEmpty())
        throw parser.usageError("Groups need all pairs, so --groups cannot be used with --against.");
    if (parser.isSet("groups"))
        parser.destination("groups", settings.allPaths()).require(Content::Identities);
    if (parser.isSet("plot")) {
        parser.destination("plot", settings.allPaths()).require(Content::Picture);
        requirePlotPossible(parser.value("plot"));
    }
}

void identityCommand(const QStringList& arguments)
{
    const JobArguments parser(
        identity::settingTable(), arguments, "GENOME...|FOLDER|LIST",
        "Aligns genomes all against all, and gives each pair's identity (ANI), aligned fractions and SNPs.\n"
        "Each file is one genome. A file that cannot be read is left out, and the exit code is then 1.\n" +
            sequenceFilesHelp(),
        {{"summary", "Print the groups and the closest pairs instead of the table."},
         {"json", "Print every pair and the groups as JSON instead of the table."},
         {"groups", "Save each genome's group and its representative.", "file"},
         {"plot", "Save the heat map as PNG, PDF or SVG.", "file"},
         {"add", "Add these genomes to the project's last identity run, and align only the new pairs."}});
    const bool printsOther = parser.isSet("summary") || parser.isSet("json");
    TerminalJob job(parser, false);
    const auto given = Settings::fromJson(parser.request().settings);
    requireOutputs(parser, given); // A list of genomes is an input too.
    const Settings settings = completed(given, parser, job.context());
    if (printsOther && settings.outputPath == "-")
        throw parser.usageError("With --summary or --json, -o needs a file.");
    requireOutputs(parser, settings);

    // The plot is drawn from a saved run.
    const QTemporaryDir scratch;
    const bool needsScratch = parser.isSet("plot") && parser.projectPath().isEmpty();
    const QString project = needsScratch ? scratch.filePath("plot.wbproj") : parser.projectPath();
    Run run = job.run({identity::jobKind, settings.toJson()}, {project, nullptr, !needsScratch});
    const qint64 id = std::exchange(run.id, needsScratch ? 0 : run.id);
    if (parser.isSet("json")) {
        OutputFile output("-");
        identity::writeJson(run, output);
    } else if (parser.isSet("summary")) {
        printResult(toPlainText(identity::describe(run)));
    } else if (settings.outputPath.isEmpty()) {
        write(identity::Result::of(run), settings.format, {"-"});
    }
    if (parser.isSet("groups"))
        writeGroups(identity::Result::of(run), settings.threshold,
                    parser.destination("groups", settings.allPaths()));
    if (parser.isSet("plot"))
        drawPlot({project, id, parser.value("plot"), false, settings.isForced}, job.context());
    throw Exit(exitCodeOf(run));
}

} // namespace
} // namespace warpbench::cli

warpbench::cli::Command warpbench::identity::Registration::command()
{
    return {jobKind, "Compare genomes all against all, and group them", cli::identityCommand};
}
