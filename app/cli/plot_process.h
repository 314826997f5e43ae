#pragma once

// This program links no widgets, so that it starts on a bare server. warpbench-gui draws for it, offscreen.

#include "core/job/job.h"

namespace warpbench {
struct ReportOrder;
}

namespace warpbench::cli {

struct PlotOrder {
    QString projectPath;
    qint64 runId = 0;
    QString plotPath;
    bool sortsContigs = false;
    bool isForced = false;
};

/// Throws now what drawPlot() would throw only after the job.
void requirePlotPossible(const QString& plotPath);

void drawPlot(const PlotOrder& order, const JobContext& context);

void drawReport(ReportOrder order, const std::stop_token& stop);

} // namespace warpbench::cli
