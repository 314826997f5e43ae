#include "ui/align/plot_export.h"

#include "core/align/result/match_store.h"
#include "core/align/result/summary.h"
#include "core/base/secrets.h"
#include "core/project/project.h"
#include "core/report/anonymiser.h"
#include "registry.h"
#include "ui/align/dot_plot.h"

namespace warpbench::ui {
namespace {

/// Only a record that is long enough to be seen can have its name shown.
void makeFitToShare(genome::RecordTable& records, const char* sort, Anonymiser* anonymiser)
{
    const std::uint64_t visible = records.totalLength() / 2000;
    genome::NameList names;
    for (std::uint32_t record = 0; record < records.count(); ++record) {
        const QString name = records.length(record) >= visible ? records.displayName(record) : QString();
        names.append((anonymiser ? anonymiser->standIn(sort, name) : maskSecrets(name)).toStdString());
    }
    records.names = std::move(names);
}

} // namespace

PlotFigure::PlotFigure(std::shared_ptr<const align::PlotLayout> plotLayout, const align::Region& plotView,
                       const std::stop_token& stop, int cellsAcross)
    : layout(std::move(plotLayout)),
      view(plotView),
      scene(sceneFor(*layout, view, {cellsAcross, cellsAcross * 37 / 39}, stop))
{
}

std::unique_ptr<DotPlot> PlotFigure::draw(const QString& title, int maxNameLetters) const
{
    auto plot = std::make_unique<DotPlot>();
    plot->setPalette(lightPalette());
    plot->showLayout(layout, maxNameLetters);
    plot->setView(view);
    plot->freeze(scene, title);
    return plot;
}

void PlotFigure::save(const QString& title, const Destination& destination) const
{
    savePlot(*draw(title), {1000, 860}, title, destination);
}

void savePlot(Plot& plot, QSize size, const QString& title, const Destination& destination)
{
    const PlotFormat format = plotFormatOf(destination.path);
    if (format == PlotFormat::Png)
        destination.write(Content::Picture, plot.toPng(size));
    else
        destination.write(Content::Picture,
                          format == PlotFormat::Pdf ? plot.toPdf(size, title) : plot.toSvg(size, title));
}

void saveDotPlot(const Project& project, const Run& run, align::LayoutOptions options,
                 const Destination& destination)
{
    const auto layout = std::make_shared<const align::PlotLayout>(
        std::make_shared<const align::MatchSet>(align::loadMatchSet(project, run)), options);
    PlotFigure(layout, layout->whole()).save(maskSecrets(run.name), destination);
}

RunPicture drawDotPlot(const Project& project, const Run& run, int width, Anonymiser* anonymiser)
{
    if (const std::uint64_t count = align::Summary::fromJson(run.result).matches;
        count == 0 || count > align::maxViewableMatches)
        return {};
    const auto set = std::make_shared<align::MatchSet>(align::loadMatchSet(project, run));
    makeFitToShare(set->reference, "reference", anonymiser);
    makeFitToShare(set->query, "query", anonymiser);
    const auto options = align::LayoutOptions::suitedTo(*set);
    const auto layout = std::make_shared<const align::PlotLayout>(set, options);
    const QSize size(width, width * 2 / 3);
    const PlotFigure figure(layout, layout->whole(), {}, width / 2);
    return {figure.draw(options.sortsContigs ? "Contigs sorted and flipped" : "", 18)->toPng(size), size,
            "Dot plot"};
}

} // namespace warpbench::ui

warpbench::ui::PageKind warpbench::align::Registration::page()
{
    return {nullptr, ui::drawDotPlot};
}
