#pragma once

#include "core/device/reading.h"

#include <QWidget>

namespace warpbench::ui {

class ChartGrid;
class Label;
class TableView;

/// Plots one GPU's readings, and lists its state and processes at the last of them.
class MonitorView : public QWidget {
    Q_OBJECT

public:
    /// A live view counts time back from now, and a recorded one on from its start.
    explicit MonitorView(bool isLive);

    void setReadings(const QList<device::Reading>& readings);

private:
    bool m_isLive;
    ChartGrid* m_charts;
    TableView* m_state;
    TableView* m_processes;
    Label* m_noProcesses;
};

} // namespace warpbench::ui
