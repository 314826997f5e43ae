#pragma once

#include "core/report/chart.h"

#include <QWidget>

namespace warpbench::ui {

class ChartPlot;

/// Charts side by side, in rows of up to three.
class ChartGrid : public QWidget {
    Q_OBJECT

public:
    explicit ChartGrid(const QList<Chart>& charts);

    /// Lets the charts be lower than they would like, where height is scarce.
    void setMinimumLines(int lines);

    /// As many as it was made with.
    void setCharts(const QList<Chart>& charts);

private:
    QList<ChartPlot*> m_plots;
};

} // namespace warpbench::ui
