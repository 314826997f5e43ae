#include "ui/trace/trace_view.h"

#include "core/project/project.h"
#include "core/trace/describe.h"
#include "core/trace/exchange/export.h"
#include "core/trace/trace_store.h"
#include "ui/plots/chart_grid.h"
#include "ui/trace/event_table.h"
#include "ui/trace/output_view.h"
#include "ui/trace/summary_view.h"
#include "ui/trace/timeline_panel.h"
#include "ui/trace/timeline_view.h"
#include "ui/trace/timing_view.h"
#include "ui/widgets/card.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>
#include <QToolButton>

namespace warpbench::ui {
namespace {

/// Each piece of advice with its evidence, and a button that calls `show` with its example.
QWidget* makeAdviceView(const QList<trace::Advice>& advice, const std::function<void(trace::Span)>& show)
{
    if (advice.isEmpty())
        return makeCentredNote("None of the usual ways to lose time stands out.");
    auto* list = new QWidget;
    QBoxLayout* layout = layOut(list, {}, spacing::insideTab, 2);
    for (const trace::Advice& piece : advice) {
        auto* button = new QToolButton;
        button->setText("Show in the timeline");
        QObject::connect(button, &QToolButton::clicked, list, [show, span = piece.example] { show(span); });
        QBoxLayout* heading = makeRow({new Label(piece.title, Label::Style::Heading),
                                       {new Label(stakeOf(piece), Label::Style::Muted), 1},
                                       button},
                                      spacing::normal);
        fill(layout, {heading, makeParagraph(piece.evidence), makeParagraph("What to do: " + piece.remedy)});
        layout->addSpacing(spacing::normal);
    }
    layout->addStretch();
    return makeScrolling("Advice", list);
}

constexpr int adviceTab = 1;
constexpr int timingTab = 3;
constexpr const char* exportText = "Export…";

} // namespace

TraceView::TraceView(const QString& projectPath, const Run& run, QWidget* again)
    : m_run(run),
      m_export(new QPushButton(exportText)),
      m_figures(new QWidget),
      m_summary(new SummaryView),
      m_advice(new QWidget),
      m_tabs(new TabCard),
      m_splitter(new QSplitter(Qt::Vertical)),
      m_task([this](const Error& error) { emit failed(error); }),
      m_exportTask([this](const Error& error) {
          m_export->setText(exportText);
          m_export->setEnabled(true);
          emit failed(error);
      })
{
    const Description description = trace::describe(run);
    const trace::Summary summary = trace::Summary::fromJson(run.result, run.bulk);
    layOut(
        this,
        {buildHeader(description, again), makeNoticeList(description.notices), m_figures, {m_splitter, 1}});
    m_splitter->setHandleWidth(spacing::normal);
    m_splitter->addWidget(buildTabs(description));
    showSummary({0, summary.durationNs}, summary);
    showAdvice(decode<QList<trace::Advice>>(run.result["advice"]));
    connect(m_summary, &SummaryView::doctorRequested, this, &TraceView::doctorRequested);

    m_task.start(
        [projectPath, id = run.id](const std::stop_token& stop) {
            return std::make_shared<const OpenTrace>(trace::loadTrace(Project::open(projectPath), id, stop));
        },
        [this, summary](const SharedTrace& open) { showTrace(open, summary); });
}

QWidget* TraceView::buildHeader(const Description& description, QWidget* again)
{
    m_export->setEnabled(false);
    m_export->setToolTip("Write the selected range, or else the whole trace, for Perfetto or a spreadsheet");
    connect(m_export, &QPushButton::clicked, this, [this] {
        askWhereToSave(this, "Export the trace", {"Chrome JSON, for Perfetto (*.json)", "CSV (*.csv)"},
                       "trace", [this](const QString& path) { exportTo(path); });
    });
    QList<QWidget*> controls{m_export, again};
    if (m_run.result.contains("exit_code") && m_run.result["calls"] == 0)
        controls.prepend(onClick(makeButton("Ask the doctor"), this,
                                 [this] { emit doctorRequested(m_run.bulk["output"].toString()); }));
    return makeHeader(description.title, description.subtitle, controls);
}

QWidget* TraceView::buildTabs(const Description& description)
{

    m_tabs->addTab("Summary", m_summary);
    m_tabs->addTab("Advice", holding(makeColumn({m_advice})));
    for (const char* title : {"Calls", "Timing", "Memory"})
        m_tabs->addTab(title,
                       holding(makeColumn({m_waiting.emplaceBack(makeCentredNote("Loading the events…"))})));
    if (m_run.bulk.contains("output")) {
        QPlainTextEdit* output = makeOutputView();
        output->setPlainText(asOnScreen(m_run.bulk["output"].toString()));
        m_tabs->addTab("Output", output);
    }
    m_tabs->addTab("Details", makeSectionList(description.sections));
    return m_tabs;
}

void TraceView::showTrace(const SharedTrace& open, const trace::Summary& summary)
{
    m_open = open;
    auto* panel = new TimelinePanel(open);
    m_timeline = panel->timeline();
    m_events = new EventTable(open);
    m_timing = new TimingView(open);
    m_memory = new ChartGrid({trace::memoryChart(open->trace, open->whole())});
    m_memory->setMinimumLines(7);
    m_memory->setContentsMargins(spacing::wide, spacing::tight, spacing::wide, 0);
    m_timing->setSpan(open->whole(), summary);
    replaceWidget(m_waiting[0], m_events);
    replaceWidget(m_waiting[1], m_timing);
    replaceWidget(m_waiting[2], m_memory);
    m_splitter->addWidget(panel);
    m_splitter->setSizes({11'000, 9'000});
    rememberSizes(m_splitter, "tablesAndTimeline");
    panel->setVisible(!open->trace.events.empty());
    m_export->setEnabled(true);
    connect(panel, &TimelinePanel::doctorRequested, this, &TraceView::doctorRequested);
    connectViews();
}

void TraceView::connectViews()
{
    connect(m_timeline, &TimelineView::rangeChanged, this, &TraceView::applyRange);
    connect(m_timeline, &TimelineView::selectionChanged, this,
            [this] { m_events->select(m_timeline->state().selected); });
    connect(m_events, &EventTable::eventChosen, this, [this](trace::EventIndex event) {
        m_timeline->select(event);
        m_timeline->reveal(event);
    });
    connect(m_summary, &SummaryView::failureChosen, this, &TraceView::showFailure);
    connect(m_summary, &SummaryView::totalChosen, this, [this](const trace::Total& total) {
        m_timing->choose(total);
        m_tabs->setCurrentIndex(timingTab);
    });
    connect(m_events, &EventTable::failed, this, &TraceView::failed);
    connect(m_timing, &TimingView::failed, this, &TraceView::failed);
}

void TraceView::applyRange()
{
    const trace::Span span = m_timeline->state().range.value_or(m_open->whole());
    m_events->setSpan(span);
    m_task.start(
        [open = m_open, span](const std::stop_token& stop) {
            trace::Summary summary = summarise(open->trace, span);
            throwIfStopped(stop);
            return std::tuple(std::move(summary), adviceFor(open->trace, span),
                              memoryChart(open->trace, span));
        },
        [this, span](const auto& answer) {
            const auto& [summary, advice, memory] = answer;
            showSummary(span, summary);
            showAdvice(advice);
            m_memory->setCharts({memory});
        });
}

void TraceView::showAdvice(const QList<trace::Advice>& advice)
{
    m_tabs->setTitle(adviceTab, advice.isEmpty() ? "Advice" : QString("Advice (%1)").arg(advice.size()));
    replaceWidget(m_advice, makeAdviceView(advice, [this](trace::Span span) {
                      if (m_timeline)
                          m_timeline->showSpan(span);
                  }));
}

void TraceView::showSummary(trace::Span span, const trace::Summary& summary)
{
    replaceWidget(m_figures, makeFigureRow(figuresOf(summary)));
    m_summary->setSummary(summary);
    if (m_timing)
        m_timing->setSpan(span, summary);
}

void TraceView::showFailure(const trace::Failure& failure)
{
    const auto call = std::ranges::find(m_open->failures, failure.firstNs, [this](trace::EventIndex event) {
        return m_open->trace.events[event].startNs;
    });
    if (call != m_open->failures.end()) {
        m_timeline->select(*call);
        m_timeline->reveal(*call);
    }
}

void TraceView::exportTo(const QString& path)
{
    m_export->setText("Exporting…");
    m_export->setEnabled(false);
    m_exportTask.start(
        [open = m_open, span = m_timeline->state().range.value_or(trace::allTime), path,
         destination = Destination{path}.protect(m_run)](const std::stop_token& stop) {
            exportTrace(open->trace, span,
                        trace::exportFormatOf(path).value_or(trace::ExportFormat::ChromeJson), destination,
                        stop);
            return true;
        },
        [this](bool /*isDone*/) {
            m_export->setText(exportText);
            m_export->setEnabled(true);
        });
}

} // namespace warpbench::ui
