#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/job_arguments.h"
#include "app/cli/terminal_job.h"
#include "core/base/printable.h"
#include "core/kernel/describe.h"
#include "core/kernel/jobs.h"
#include "core/kernel/problem.h"
#include "core/kinds/kinds.h"
#include "core/report/plain_text.h"
#include "registry.h"

#include <QDir>

namespace warpbench::cli {
namespace {

using kernel::Lab;
using kernel::Settings;
using Action = Settings::Action;

constexpr const char* usage = R"(Usage: warpbench kernel COMMAND [options] FILE

  build  Compile a .cu file, with or without a GPU, and show its errors and resources
  run    Launch a kernel, check its results and time it
  tune   Search a kernel's parameters for the fastest variant

'warpbench kernel COMMAND --help' lists a command's options.
)";

/// As a compiler does, it takes -DNAME, -D NAME and any number of -IFOLDER.
QStringList withPlainOptions(const QStringList& arguments)
{
    QStringList words;
    QStringList folders;
    for (qsizetype place = 0; place < arguments.size(); ++place) {
        const QString& word = arguments[place];
        if (!word.startsWith("-D") && !word.startsWith("-I")) {
            words << word;
            continue;
        }
        const QString value = word.size() > 2 ? word.sliced(2) : arguments.value(++place);
        if (word.startsWith("-I"))
            folders << value;
        else
            words << "-D" << (value.contains('=') ? value : value + "=1");
    }
    return folders.isEmpty() ? words : words + QStringList{"-I", folders.join(QDir::listSeparator())};
}

void chooseHeatMap(Description& description, const kernel::Tuning& tuning, const Arguments& parser)
{
    QList<qsizetype> places;
    for (const QString& name : parser.value("heat-map").split(','))
        places << std::ranges::find(tuning.parameters, name, &kernel::Tuning::Parameter::name) -
                      tuning.parameters.begin();
    if (places.size() != 2 || places.contains(tuning.parameters.size())) {
        printMessage(
            "warpbench: warning: --heat-map takes two of the parameters, so the usual two are shown.");
        return;
    }
    for (Topic& topic : description.topics) {
        if (topic.diagram)
            topic.diagram = kernel::heatMapOf(tuning, places[0], places[1]);
    }
}

void print(const Run& run, const Settings& settings, const Arguments& parser)
{
    const Lab lab = Lab::of(run);
    if (parser.isSet("json")) {
        QJsonObject json = run.toJson();
        for (const QString& key : run.result.keys())
            json[key] = run.result[key];
        printJson(json);
        return;
    }
    const kernel::Build& build = settings.isDebug ? lab.debugBuild : lab.build;
    const kernel::Listing& listing = settings.wantsSass ? build.sass : build.ptx;
    if (settings.action == Action::Build && (settings.wantsSass || parser.isSet("ptx")) &&
        !listing.lines.isEmpty()) {
        printResult(printable(listing.interleaved(settings.sources.value(kernel::mainNameOf(settings)))));
        return;
    }
    Description description = kernel::describe(run);
    description.sections.clear();
    if (settings.action == Action::Tune && parser.isSet("heat-map"))
        chooseHeatMap(description, lab.tuning, parser);
    for (const QString& remark : lab.release.remarks)
        printMessage("warpbench: warning: " + remark);
    const QString defines = kernel::toDefines(lab.tuning);
    printResult(toPlainText(description) + (defines.isEmpty() ? "" : '\n' + printable(defines)));
}

void perform(const QStringList& arguments, const QString& description,
             const QList<QCommandLineOption>& options)
{
    const JobArguments parser(kernel::settingTable(), withPlainOptions(arguments), "FILE", description,
                              options + QList<QCommandLineOption>{{"json", "Print JSON."}});
    Settings settings = Settings::fromJson(parser.request().settings);
    if (settings.wantsSass && parser.isSet("ptx"))
        throw UsageError("--ptx and --sass exclude each other.");
    TerminalJob job(parser, false);
    kernel::gatherSources(settings, job.context().stop);
    kernel::requireOutput(settings); // Another machine would not know which files the sources are.
    const Run run = job.run({kernel::jobKind, settings.toJson()}, {parser.projectPath()});
    if (settings.outputPath != "-")
        print(run, settings, parser);
    throwIfStopped(job.context().stop);
    const bool lacksSass = settings.wantsSass && Lab::of(run).build.sass.lines.isEmpty();
    throw Exit(lacksSass ? 1 : exitCodeOf(run));
}

void build(const QStringList& arguments)
{
    perform(arguments,
            "Compiles a .cu file, and shows its errors, registers, memory and occupancy. It needs no GPU.",
            {{"ptx", "Print the PTX, by source line."}});
}

void run(const QStringList& arguments)
{
    perform(arguments,
            "Launches a kernel as the '// lab:' lines of its file say, checks its results and times it.\n"
            "The exit code is 1 if it does not compile, fails or is wrong.",
            {});
}

void tune(const QStringList& arguments)
{
    perform(arguments,
            "Searches the parameters of a .cu file's '// lab: tune' lines, or of a T1 file, for the fastest "
            "right variant.",
            {{"heat-map", "The two parameters of the heat map, such as TILE,PAD.", "names"}});
}

void kernelCommand(const QStringList& arguments)
{
    dispatchSubcommand(arguments, {{"build", build}, {"run", run}, {"tune", tune}}, usage);
}

} // namespace
} // namespace warpbench::cli

warpbench::cli::Command warpbench::kernel::Registration::command()
{
    return {jobKind, "Build, check, time and tune your own CUDA kernel", cli::kernelCommand};
}
