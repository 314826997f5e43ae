#pragma once

#include "core/align/view/plot_layout.h"

namespace warpbench::ui {

/// Saves a view of a dot plot as PNG or PDF, by the extension of `path`. It is always on white, for print.
void exportDotPlot(const std::shared_ptr<const align::PlotLayout>& layout, const align::Region& view,
                   const QString& title, const QString& path);

/// The same for the whole of a saved run: the newest, if `runId` is 0.
void exportSavedDotPlot(const QString& projectPath, qint64 runId, align::LayoutOptions options,
                        const QString& path);

} // namespace warpbench::ui
