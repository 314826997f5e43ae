#include "app/cli/arguments.h"
#include "app/cli/cancellation.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/file_names.h"
#include "core/base/process_limits.h"
#include "core/base/shell.h"
#include "core/base/system.h"
#include "core/report/job_kind.h"
#include "core/trace/record/recording.h"
#include "cuda/device/inventory.h"
#include "registry.h"

#include <QCoreApplication>

namespace warpbench::cli {
namespace {

QList<Command> commands()
{
    QList<Command> jobs;
    forEachKind([&]<typename Kind>(Kind) { jobs << Kind::command(); });
    jobs.removeIf([](const Command& command) { return command.name == nullptr; });
    return jobs +
           QList<Command>{
               {"wine", "Run Windows CUDA programs on the Linux driver, and see their calls", wineCommand},
               {"remote", "Collect or cancel Slurm jobs, or copy Warpbench to another machine",
                remoteCommand},
               {"runs", "List, show, name, copy or delete the runs saved in a project", runsCommand},
               {"again", "Run a saved run's job again", againCommand},
               {"compare", "Say what got faster or slower between runs, and what differed", compareCommand},
               {"report", "Write runs as HTML, PDF, Markdown, CSV or JSON", reportCommand},
               {"worker", "Do one job for the window (not for typing)", workerCommand},
               {"agent", "Serve another computer's Warpbench (not for typing)", agentCommand},
               {"probe", "Try a launch for the doctor (not for typing)", probeCommand},
           };
}

QString usage()
{
    QString text = "Usage: warpbench COMMAND [options]\n\nCommands:\n";
    for (const Command& command : commands())
        text += QString("  %1%2\n").arg(QString(command.name).leftJustified(10), command.summary);
    return text + "\n'warpbench COMMAND --help' lists a command's options. warpbench-gui opens the window.\n";
}

void dispatch(const QStringList& arguments)
{
    const QString name = arguments.value(0);
    const QList<Command> all = commands();
    const auto command = std::ranges::find_if(all, [&](const Command& known) { return name == known.name; });
    if (command != all.end())
        command->run(arguments);
    else if (QStringList{"-h", "-help", "--help", "help"}.contains(name))
        printResult(usage());
    else if (QStringList{"-v", "-version", "--version"}.contains(name))
        printVersion();
    else
        throw UsageError(name.isEmpty() ? "Give a command." : QString("'%1' is not a command.").arg(name),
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
    trace::Recording::oldestCapability = gpu::oldestCapability;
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
