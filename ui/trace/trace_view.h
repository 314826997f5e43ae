#pragma once

#include "core/job/run.h"
#include "core/trace/analysis/advice.h"
#include "core/trace/analysis/summary.h"
#include "core/trace/structure/breakdown.h"
#include "ui/trace/open_trace.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/forward.h"

#include <QWidget>

namespace warpbench {
struct Description;
}

namespace warpbench::ui {

class ChartGrid;
class EventTable;
class SummaryView;
class TabCard;
class TimelineView;
class TimingView;

/// A saved trace. Its summary shows at once, and the rest when its events have loaded.
class TraceView : public QWidget {
    Q_OBJECT

public:
    /// `again` is the button that leads back to the form.
    TraceView(const QString& projectPath, const Run& run, QWidget* again);

signals:
    void doctorRequested(const QString& errorText);
    void captureRequested(const warpbench::Request& request);
    void failed(const warpbench::Error& error);

private:
    QWidget* buildHeader(const Description& description, QWidget* again);
    QWidget* buildTabs(const Description& description);
    void showTrace(const SharedTrace& open, const trace::Summary& summary);
    void connectViews();
    void applyRange();
    void showSummary(trace::Span span, const trace::Summary& summary);
    void showAdvice(const QList<trace::Advice>& advice);
    void showExample(const trace::Advice& advice);
    void showScope(trace::Scope scope);
    void showStep(const trace::StepTotal& step);
    void showOperator(const trace::Cost& cost);
    void showRank(int number);
    const trace::Rank* rankNumbered(int number) const;
    void showFailure(const trace::Failure& failure);
    void openInLab(trace::EventIndex launch);
    void exportTo(const QString& path);

    Run m_run;
    SharedTrace m_open;
    QPushButton* m_export;
    QWidget* m_figures;
    SummaryView* m_summary;
    QWidget* m_advice;
    TabCard* m_tabs;
    int m_adviceTab = 0; ///< Calls and Timing follow it.
    QSplitter* m_splitter;
    QList<QWidget*> m_waiting; ///< The tabs that need the events, empty until then.

    // Null until the events have loaded.
    TimelineView* m_timeline = nullptr;
    EventTable* m_events = nullptr;
    TimingView* m_timing = nullptr;
    ChartGrid* m_memory = nullptr;

    BackgroundTask m_task;
    BackgroundTask m_exportTask;
};

} // namespace warpbench::ui
