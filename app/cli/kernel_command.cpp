#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/job_arguments.h"
#include "app/cli/terminal_job.h"
#include "core/base/printable.h"
#include "core/kernel/capture/capture_file.h"
#include "core/kernel/capture/skeleton.h"
#include "core/kernel/describe.h"
#include "core/kernel/job_files.h"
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

  build     Compile a .cu file, with or without a GPU, and show its errors and resources
  run       Launch a kernel or replay a capture, check its results and time it
  tune      Search a kernel's parameters for the fastest variant
  capture   Save one launch of another program's kernel
  skeleton  Print a source to replace a captured kernel with, or that kernel's SASS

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
            "warpbench: warning: --heat-map takes two of the parameters, so the default two are shown.");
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
        printJson(withResultOnTop(run));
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
    if (!lab.release.counters.obstacle.isEmpty())
        printMessage(QString("warpbench: warning: No counters were read. %1\nFor the steps to take, give "
                             "that message to 'warpbench doctor --log -'.")
                         .arg(lab.release.counters.obstacle));
    const QString defines = kernel::toDefines(lab.tuning);
    printResult(toPlainText(description) + (defines.isEmpty() ? "" : '\n' + printable(defines)));
}

void requireTrust(const QString& capturePath, const Arguments& parser)
{
    // One that is not here is on the machine that runs the job.
    const bool isHere = QFileInfo::exists(capturePath) || targetIn(parser).isEmpty();
    const std::optional<kernel::Capture> capture =
        isHere ? std::optional(kernel::readCapture(capturePath)) : std::nullopt;
    if (!capture || isTrusted(*capture) || parser.isSet("yes"))
        return;
    printMessage(printableLine(questionAbout(*capture)));
    if (!isConfirmed())
        throw JobError("The capture was not run.", "--yes runs it without asking.");
    trust(*capture);
}

QCommandLineOption yesOption()
{
    return {"yes", "Run a capture from another computer without asking."};
}

void perform(const QStringList& arguments, const QString& description,
             const QList<QCommandLineOption>& options)
{
    const JobArguments parser(kernel::settingTable(), withPlainOptions(arguments), "FILE", description,
                              options + QList<QCommandLineOption>{{"json", "Print JSON."}});
    Settings settings = Settings::fromJson(parser.request().settings);
    if (settings.wantsSass && parser.isSet("ptx"))
        throw UsageError("--ptx and --sass exclude each other.");
    kernel::gatherSources(settings, {});
    if (!settings.capturePath.isEmpty() && settings.action != Action::Build)
        requireTrust(settings.capturePath, parser);
    TerminalJob job(parser, false);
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
            "FILE can also be a capture, which is replayed.\n"
            "The exit code is 1 if it does not compile, fails or is wrong.",
            {yesOption()});
}

void tune(const QStringList& arguments)
{
    perform(arguments,
            "Auto-tunes a kernel: finds the fastest variant that gives correct results.\nThe parameters come "
            "from a .cu file's '// lab: tune' lines, or from a Kernel Tuner T1 file.",
            {{"heat-map", "The two parameters of the heat map, such as TILE,PAD.", "names"}, yesOption()});
}

void skeleton(const QStringList& arguments)
{
    const Arguments parser(
        arguments, "CAPTURE",
        "Prints an empty kernel with the captured one's parameters, ready for 'kernel run'. It needs no GPU.",
        {{"sass", "Print the captured kernel's machine code instead. It needs nvdisasm."}});
    if (parser.positionalArguments().size() != 1)
        throw parser.usageError("Give one capture.");
    const QString path = parser.positionalArguments().front();
    const kernel::Capture capture = kernel::readCapture(path);
    printResult(parser.isSet("sass") ? printable(sassOf(capture, {}).interleaved({}))
                                     : skeletonOf(capture, path));
}

void kernelCommand(const QStringList& arguments)
{
    dispatchSubcommand(
        arguments,
        {{"build", build}, {"run", run}, {"tune", tune}, {"capture", captureCommand}, {"skeleton", skeleton}},
        usage);
}

} // namespace
} // namespace warpbench::cli

warpbench::cli::Command warpbench::kernel::Registration::command()
{
    return {jobKind, "Build, check, time and tune a CUDA kernel, or capture one from a program",
            cli::kernelCommand};
}
