#pragma once

#include "core/align/view/plot_scene.h"
#include "core/output/destination.h"
#include "ui/widgets/page.h"

namespace warpbench::ui {

class DotPlot;
class Plot;

/// A view of a dot plot, ready to be saved.
struct PlotFigure {
    /// This is the slow part, and any thread may do it. A smaller figure needs fewer cells, or dense matches
    /// fade.
    PlotFigure(std::shared_ptr<const align::PlotLayout> plotLayout, const align::Region& plotView,
               const std::stop_token& stop = {}, int cellsAcross = 780);

    /// It is always on white, for print.
    std::unique_ptr<DotPlot> draw(const QString& title, int maxNameLetters = 36) const;

    /// As PNG, PDF or SVG, by the extension of its name.
    void save(const QString& title, const Destination& destination) const;

    std::shared_ptr<const align::PlotLayout> layout;
    align::Region view;
    align::PlotScene scene;
};

/// As PNG, PDF or SVG, by the extension of its name.
void savePlot(Plot& plot, QSize size, const QString& title, const Destination& destination);

/// The whole of it.
void saveDotPlot(const Project& project, const Run& run, align::LayoutOptions options,
                 const Destination& destination);

RunPicture drawDotPlot(const Project& project, const Run& run, int width, Anonymiser* anonymiser);

} // namespace warpbench::ui
