#include "ui/align/plot_export.h"

#include "core/align/result/alignment_store.h"
#include "core/base/secrets.h"
#include "core/project/project.h"
#include "core/report/plot_format.h"
#include "ui/align/dot_plot.h"

namespace warpbench::ui {

PlotFigure::PlotFigure(std::shared_ptr<const align::PlotLayout> plotLayout, const align::Region& plotView,
                       const std::stop_token& stop, int cellsAcross)
    : layout(std::move(plotLayout)),
      view(plotView),
      scene(sceneFor(*layout, view, {cellsAcross, cellsAcross * 37 / 39}, stop))
{
}

std::unique_ptr<DotPlot> PlotFigure::draw(const QString& title) const
{
    constexpr int maxNameLetters = 36;
    auto plot = std::make_unique<DotPlot>();
    plot->setPalette(lightPalette());
    plot->showLayout(layout, maxNameLetters);
    plot->setView(view);
    plot->freeze(scene, title);
    return plot;
}

void PlotFigure::save(const QString& title, const Destination& destination) const
{
    const bool isPdf = plotFormatOf(destination.path) == PlotFormat::Pdf;
    constexpr QSize size(1000, 860);
    destination.write(Content::Picture, isPdf ? draw(title)->toPdf(size, title) : draw(title)->toPng(size));
}

void exportSavedDotPlot(const QString& projectPath, qint64 runId, align::LayoutOptions options,
                        Destination destination)
{
    const Project project = Project::open(projectPath);
    const QList<Run> runs = runId > 0 ? QList{project.run(runId)} : project.runs();
    if (runs.isEmpty())
        throw Error(ErrorCode::BadInput, QString("%1 has no runs.").arg(projectPath));
    const auto layout = std::make_shared<const align::PlotLayout>(
        std::make_shared<const genome::Alignment>(align::loadAlignment(project, runs.back())), options);
    PlotFigure(layout, layout->whole()).save(maskSecrets(runs.back().name), destination.protect(runs.back()));
}

} // namespace warpbench::ui
