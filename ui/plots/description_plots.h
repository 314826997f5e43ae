#pragma once

// The plots of a Description. They are plain widgets here, so that pages need not read QCustomPlot's header.

#include "core/report/description.h"
#include "ui/widgets/forward.h"

namespace warpbench::ui {

/// Logarithmic on both axes.
QWidget* makeHistogramPlot(const Histogram& histogram);

/// The timelines stand side by side, on one scale.
QWidget* makeTimelinePlot(const QList<Timeline>& timelines);

QWidget* makeDiagramPlot(const Diagram& diagram);

/// The height in pixels at which its text fits.
int heightOf(const Diagram& diagram);

} // namespace warpbench::ui
