#pragma once

// The boundaries and names of records on a dot plot, thinned to what the pixels can show.

#include "ui/align/scene_painter.h"

namespace warpbench::ui {

void paintRecordBoundaries(QPainter& painter, const align::PlotLayout& layout, const Projection& projection,
                           const Colours& colours);

/// Names the reference's records above the plot and the query's on its right, the largest first.
void paintRecordNames(QPainter& painter, const align::PlotLayout& layout, const Projection& projection,
                      const Colours& colours, int maxNameLetters);

/// The room that those names need on the right.
int queryNameWidth(const QFontMetrics& metrics, const align::PlotLayout& layout, int maxNameLetters);

} // namespace warpbench::ui
