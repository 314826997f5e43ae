#include "ui/device/monitor_view.h"

#include "core/device/reading_views.h"
#include "ui/device/gpu_watcher.h"
#include "ui/plots/chart_grid.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_view.h"
#include "ui/widgets/theme.h"

namespace warpbench::ui {

MonitorView::MonitorView(bool isLive)
    : m_isLive(isLive),
      m_charts(new ChartGrid(QList<Chart>(device::allGauges.size()))),
      m_state(new TableView("State", TableView::Form::Fitted)),
      m_processes(new TableView("Processes", TableView::Form::Fitted)),
      m_noProcesses(new Label({}, Label::Style::Muted))
{
    m_noProcesses->setContentsMargins(spacing::tight + 2, spacing::tight, 0, 0);
    QBoxLayout* lists = makeRow(
        {{m_state, 2}, {makeColumn({m_processes, m_noProcesses, LayoutItem::room()}, 0), 3}}, spacing::wide);
    lists->setAlignment(m_state, Qt::AlignTop);
    layOut(this, {{m_charts, 1}, lists}, spacing::insideTab);
}

void MonitorView::setReadings(const QList<device::Reading>& readings)
{
    const device::Reading last = readings.value(readings.size() - 1);
    QList<Chart> charts;
    for (const device::Gauge gauge : device::allGauges) {
        charts << device::gaugeChart(gauge, readings, m_isLive ? last.time : readings.value(0).time);
        charts.back().x.atLeast = m_isLive ? -GpuWatcher::historySeconds : 0;
    }
    m_charts->setCharts(charts);
    m_state->setTables({toTable({m_isLive ? "Now" : "At the last reading", device::stateFacts(last)})});
    const Table processes = device::processTable(last);
    m_processes->setTables({processes});
    m_noProcesses->setText(last.processes ? "No process is using this GPU." : "Not reported");
    m_noProcesses->setVisible(processes.rows.isEmpty());
}

} // namespace warpbench::ui
