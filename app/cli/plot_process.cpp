#include "app/cli/plot_process.h"

#include "core/base/process.h"
#include "core/kinds/report_order.h"
#include "core/output/file_content.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QStandardPaths>

namespace warpbench::cli {
namespace {

QString guiProgram()
{
    const QString path =
        QStandardPaths::findExecutable("warpbench-gui", {QCoreApplication::applicationDirPath()});
    if (path.isEmpty())
        throw JobError("warpbench-gui draws the plots, and it is not beside this program.");
    return path;
}

} // namespace

void requirePlotPossible(const QString& plotPath)
{
    plotFormatOf(plotPath);
    guiProgram();
}

void drawPlot(const PlotOrder& order, const JobContext& context)
{
    context.progress({"Draw the plot", std::nullopt});
    QStringList arguments{"--plot", QFileInfo(order.plotPath).absoluteFilePath(), "--run",
                          QString::number(order.runId), QFileInfo(order.projectPath).absoluteFilePath()};
    if (order.sortsContigs)
        arguments << "--sort-contigs";
    if (order.isForced)
        arguments << "--force";
    if (const ProcessResult result = runProcess({guiProgram(), arguments}, context.stop);
        result.exitCode != 0)
        throw JobError("The job was done, but the plot could not be drawn.", result.messages);
}

void drawReport(ReportOrder order, const std::stop_token& stop)
{
    const QString outputPath = std::exchange(order.outputPath, "-");
    const ProcessResult result = runProcess({guiProgram(), {"--report", order.toJson()}}, stop);
    if (result.exitCode != 0)
        throw JobError("The report could not be drawn.", result.messages);
    order.outputPath = outputPath;
    order.save(result.output);
}

} // namespace warpbench::cli
