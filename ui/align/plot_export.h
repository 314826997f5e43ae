#pragma once

#include "core/align/view/plot_scene.h"

namespace warpbench::ui {

/// A view of a dot plot, ready to be saved.
struct PlotFigure {
    /// This is the slow part, and any thread may do it.
    PlotFigure(std::shared_ptr<const align::PlotLayout> plotLayout, const align::Region& plotView,
               const std::stop_token& stop = {});

    /// As PNG or PDF, by the extension of `path`. It is always on white, for print.
    void save(const QString& title, const QString& path) const;

    std::shared_ptr<const align::PlotLayout> layout;
    align::Region view;
    align::PlotScene scene;
};

/// Saves the whole dot plot of a saved run: the newest, if `runId` is 0.
void exportSavedDotPlot(const QString& projectPath, qint64 runId, align::LayoutOptions options,
                        const QString& path);

} // namespace warpbench::ui
