#include "app/cli/plot_process.h"

#include "core/report/plot_format.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>

namespace warpbench::cli {
namespace {

QString guiProgram()
{
    return QStandardPaths::findExecutable("warpbench-gui", {QCoreApplication::applicationDirPath()});
}

} // namespace

void requirePlotPossible(const QString& plotPath)
{
    plotFormatOf(plotPath);
    if (guiProgram().isEmpty())
        throw Error(ErrorCode::Failed, "warpbench-gui draws the plots, and it is not beside this program.");
}

void drawPlot(const PlotOrder& order, const JobContext& context)
{
    context.progress({"Draw the plot", std::nullopt});
    QStringList arguments{"--plot", QFileInfo(order.plotPath).absoluteFilePath(), "--run",
                          QString::number(order.runId), QFileInfo(order.projectPath).absoluteFilePath()};
    if (order.sortsContigs)
        arguments << "--sort-contigs";
    QProcess process;
    process.start(guiProgram(), arguments);

    constexpr int pollMs = 50;
    while (!process.waitForFinished(pollMs) && process.state() != QProcess::NotRunning) {
        if (context.stop.stop_requested())
            process.kill();
    }
    throwIfStopped(context.stop);
    if (process.error() == QProcess::FailedToStart || process.exitStatus() != QProcess::NormalExit ||
        process.exitCode() != 0) {
        const QString cause = QString::fromLocal8Bit(process.readAllStandardError()).trimmed();
        throw Error(ErrorCode::Failed, "The matches were found, but the plot could not be drawn.",
                    cause.isEmpty() ? process.errorString() : cause);
    }
}

} // namespace warpbench::cli
