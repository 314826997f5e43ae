#pragma once

#include "core/trace/analysis/summary.h"
#include "ui/trace/open_trace.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/forward.h"

#include <QWidget>

namespace warpbench::ui {

class ChartGrid;

/// The durations of one kernel, call, transfer or range: their histogram, and how they change over time.
class TimingView : public QWidget {
    Q_OBJECT

public:
    explicit TimingView(SharedTrace open);

    /// Keeps the choice if the span has it too.
    void setSpan(trace::Span span, const trace::Summary& summary);
    void choose(const trace::Total& total);

signals:
    void failed(const warpbench::Error& error);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    void refresh();

    SharedTrace m_open;
    trace::Span m_span;
    QList<trace::Total> m_totals; ///< As in the chooser.
    QComboBox* m_chooser;
    QLabel* m_facts;
    ChartGrid* m_charts;
    BackgroundTask m_task;
};

} // namespace warpbench::ui
