#include "ui/plots/chart_grid.h"

#include "ui/plots/chart_plot.h"

namespace warpbench::ui {

ChartGrid::ChartGrid(const QList<Chart>& charts)
{
    const int columns = charts.size() == 4 ? 2 : 3;
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(spacing::wide);
    grid->setVerticalSpacing(spacing::normal);
    for (int index = 0; index < charts.size(); ++index) {
        auto* plot = new ChartPlot;
        plot->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        grid->addWidget(plot, index / columns, index % columns);
        m_plots << plot;
    }
    setMinimumLines(charts.size() > 4 ? 11 : 15);
    setCharts(charts);
}

void ChartGrid::setMinimumLines(int lines)
{
    for (ChartPlot* plot : m_plots)
        plot->setMinimumHeight(lines * fontMetrics().height());
}

void ChartGrid::setCharts(const QList<Chart>& charts)
{
    for (qsizetype index = 0; index < m_plots.size(); ++index)
        m_plots[index]->setChart(charts[index]);
}

} // namespace warpbench::ui
