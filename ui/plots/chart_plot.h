#pragma once

#include "core/report/chart.h"
#include "ui/plots/plot.h"

namespace warpbench::ui {

/// Draws a Chart, with its title above and its legend below. Pointing at it shows the values there.
class ChartPlot : public Plot {
public:
    ChartPlot();

    void setChart(const Chart& chart);

protected:
    void restyleItems(const Colours& colours) override;
    void suitTo(QSize size) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void setUpAxes();
    void addSeries(const Chart::Series& series, const QColor& colour, std::size_t mark);
    void addBars(const Chart::Series& series, const QColor& colour);
    void addSpread(QCPAbstractPlottable* plottable, const Chart::Series& series, const QColor& colour);
    QCPAxis* keyAxis() const { return m_chart.isSideways ? yAxis : xAxis; }
    QCPAxis* valueAxis() const { return m_chart.isSideways ? xAxis : yAxis; }

    Chart m_chart;
    QCPTextElement* m_title;
    QCPTextElement* m_caption;
    QCPItemText* m_placeholder;
};

} // namespace warpbench::ui
