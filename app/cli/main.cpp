#include "app/cli/arguments.h"
#include "app/cli/cancellation.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/file_names.h"
#include "core/base/process_limits.h"
#include "core/base/shell.h"
#include "core/base/system.h"

#include <QCoreApplication>

#include <array>

namespace warpbench::cli {
namespace {

struct Command {
    const char* name;
    const char* summary;
    void (*run)(const QStringList&);
};

constexpr std::array commands{
    Command{"align", "Find the maximal exact matches between genomes, as mummer does", alignCommand},
    Command{"devices", "List the GPUs and their properties, or log what they are doing", devicesCommand},
    Command{"bench", "Measure a GPU's bandwidth, arithmetic and latency", benchCommand},
    Command{"health", "Stress a GPU and test its memory, checking every result", healthCommand},
    Command{"trace", "Record a program's CUDA calls, and show where the time went", traceCommand},
    Command{"doctor", "Find why CUDA fails on this machine, for a program or in a log", doctorCommand},
    Command{"wine", "Run Windows CUDA programs on the Linux driver, and see their calls", wineCommand},
    Command{"remote", "Collect or cancel Slurm jobs, or copy Warpbench to another machine", remoteCommand},
    Command{"runs", "List, show, name, copy or delete the runs saved in a project", runsCommand},
    Command{"again", "Run a saved run's job again", againCommand},
    Command{"compare", "Say what got faster or slower between runs, and what differed", compareCommand},
    Command{"report", "Write runs as HTML, PDF, Markdown, CSV or JSON", reportCommand},
    Command{"worker", "Do one job for the window (not for typing)", workerCommand},
    Command{"agent", "Serve another computer's Warpbench (not for typing)", agentCommand},
    Command{"probe", "Try a launch for the doctor (not for typing)", probeCommand},
};

QString usage()
{
    QString text = "Usage: warpbench COMMAND [options]\n\nCommands:\n";
    for (const Command& command : commands)
        text += QString("  %1%2\n").arg(QString(command.name).leftJustified(9), command.summary);
    return text + "\n'warpbench COMMAND --help' lists a command's options. warpbench-gui opens the window.\n";
}

void dispatch(const QStringList& arguments)
{
    const QString name = arguments.value(0);
    const auto command =
        std::ranges::find_if(commands, [&](const Command& known) { return name == known.name; });
    if (command != commands.end())
        command->run(arguments);
    else if (QStringList{"-h", "-help", "--help", "help"}.contains(name))
        printResult(usage());
    else if (QStringList{"-v", "-version", "--version"}.contains(name))
        printVersion();
    else
        throw Error(ErrorCode::Usage,
                    name.isEmpty() ? "Give a command." : QString("'%1' is not a command.").arg(name),
                    usage().trimmed());
}

/// Returns the exit code.
int report(const Error& error, const QStringList& doctorOptions)
{
    printError(error);
    if (error.isAboutCuda())
        printMessage(QString("'%1' looks for the cause.")
                         .arg(commandLine(QStringList{"warpbench", "doctor"} + doctorOptions)));
    if (error.code() == ErrorCode::Usage)
        return 2;
    return error.code() == ErrorCode::NoGpu ? noGpuExitCode : 1;
}

} // namespace
} // namespace warpbench::cli

int main(int argc, char** argv)
{
    using namespace warpbench;
    prepareStandardStreams();
    fitToProcessLimits();
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationName("warpbench");
    try {
        requireUtf8Arguments({argv, static_cast<std::size_t>(argc)});
        cli::dispatch(QCoreApplication::arguments().mid(1));
        return 0;
    } catch (const cli::Exit& exit) {
        return exit.code;
    } catch (const Cancelled&) {
        cli::printMessage("warpbench: cancelled.");
        return cli::cancelledExitCode;
    } catch (const cli::RemoteFailure& failure) {
        return cli::report(failure, {"--on", failure.target});
    } catch (...) {
        return cli::report(Error::fromCurrentException(), {});
    }
}
