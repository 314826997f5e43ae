#include "ui/trace/trace_view.h"

#include "core/capture/traced_launch.h"
#include "core/project/project.h"
#include "core/trace/describe.h"
#include "core/trace/exchange/export.h"
#include "core/trace/trace_store.h"
#include "ui/capture/capture_dialog.h"
#include "ui/plots/chart_grid.h"
#include "ui/trace/breakdown_views.h"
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

namespace warpbench::ui {
namespace {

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
    const auto breakdown = decode<trace::Breakdown>(m_run.bulk);
    if (breakdown.typical.regularCount > 0)
        m_tabs->addTab("Steps", makeStepView(breakdown, decode<QList<trace::Advice>>(m_run.result["advice"]),
                                             std::bind_front(&TraceView::showExample, this),
                                             std::bind_front(&TraceView::showStep, this)));
    const int summaryTab = m_tabs->addTab("Summary", m_summary);
    if ((!breakdown.typical.isMarked() && breakdown.typical.operators.isEmpty()) ||
        m_run.result["failed"] != 0)
        m_tabs->setCurrentIndex(summaryTab);
    if (!breakdown.operators.isEmpty())
        m_tabs->addTab("Operators",
                       makeOperatorView(breakdown, std::bind_front(&TraceView::showOperator, this)));
    if (breakdown.rangeTree.size() > 1)
        m_tabs->addTab("Modules", makeModuleView(breakdown));
    if (breakdown.ranks.size() > 1 || !breakdown.collectives.isEmpty())
        m_tabs->addTab("Ranks", makeRankView(breakdown, std::bind_front(&TraceView::showRank, this)));
    m_adviceTab = m_tabs->addTab("Advice", holding(makeColumn({m_advice})));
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
    connect(panel, &TimelinePanel::labRequested, this, &TraceView::openInLab);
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
    connect(m_summary, &SummaryView::labRequested, this, [this](const QString& kernel) {
        if (const std::optional<trace::EventIndex> launch = capture::typicalLaunchOf(m_open->trace, kernel))
            openInLab(*launch);
    });
    connect(m_summary, &SummaryView::failureChosen, this, &TraceView::showFailure);
    connect(m_summary, &SummaryView::totalChosen, this, [this](const trace::Total& total) {
        m_timing->choose(total);
        m_tabs->setCurrentIndex(m_adviceTab + 2);
    });
    connect(m_events, &EventTable::failed, this, &TraceView::failed);
    connect(m_timing, &TimingView::failed, this, &TraceView::failed);
}

void TraceView::applyRange()
{
    const trace::Span span = m_timeline->state().range.value_or(m_open->whole());
    m_events->setSpan(span);
    m_task.start(
        [open = m_open, span, scope = m_timeline->state().scope](const std::stop_token& stop) {
            trace::Summary summary = summarise(open->trace, span, [&](const trace::Event& event) {
                return !scope || scope->holds(open->trace, event);
            });
            throwIfStopped(stop);
            return std::tuple(std::move(summary), adviceFor(open->trace, span),
                              memoryChart(open->trace, span));
        },
        [this, span](const auto& answer) {
            const auto& [summary, advice, memory] = answer;
            showSummary(span, summary);
            showAdvice(span == m_open->whole() ? decode<QList<trace::Advice>>(m_run.result["advice"])
                                               : advice);
            m_memory->setCharts({memory});
        });
}

void TraceView::showAdvice(const QList<trace::Advice>& advice)
{
    m_tabs->setTitle(m_adviceTab, advice.isEmpty() ? "Advice" : QString("Advice (%1)").arg(advice.size()));
    replaceWidget(m_advice, makeAdviceView(advice, std::bind_front(&TraceView::showExample, this)));
}

void TraceView::showExample(const trace::Advice& advice)
{
    if (!m_open)
        return;
    const std::optional<trace::EventIndex> subject = subjectOf(advice, m_open->structure());
    const trace::Rank* rank = advice.rank ? rankNumbered(*advice.rank) : nullptr;
    std::optional<std::size_t> row;
    if (subject)
        row = m_open->trace.rowOf(*subject);
    else if (rank != nullptr && !rank->rows.empty())
        row = rank->rows.front();
    m_timeline->select(subject);
    m_timeline->showMarked(advice.example, row);
}

void TraceView::showScope(trace::Scope scope)
{
    m_timeline->showSpan(scope.extentIn(m_open->trace));
    m_timeline->setScope(std::move(scope));
}

const trace::Rank* TraceView::rankNumbered(int number) const
{
    return m_open ? m_open->structure().rankNumbered(number) : nullptr;
}

void TraceView::showStep(const trace::StepTotal& step)
{
    if (const trace::Rank* rank = rankNumbered(step.rank)) {
        const std::span<const trace::EventIndex> launched = m_open->structure().launchedIn(*rank, step.host);
        trace::Scope scope{step.host, {launched.begin(), launched.end()}};
        std::ranges::sort(scope.work);
        m_timeline->select(std::nullopt);
        showScope(std::move(scope));
    }
}

void TraceView::showOperator(const trace::Cost& cost)
{
    if (!m_open)
        return;
    const trace::Trace& trace = m_open->trace;
    for (const trace::EventIndex index : inTimeOrder(trace, {cost.exampleNs, cost.exampleNs}, {})) {
        const trace::Event& event = trace.events[index];
        if (event.startNs == cost.exampleNs && trace::toQString(trace.nameOf(event)) == cost.name) {
            m_timeline->select(index);
            m_timeline->reveal(index);
            showScope({event.span(), m_open->structure().launchedBy(index)});
            return;
        }
    }
    m_timeline->showSpan({cost.exampleNs, cost.exampleNs + qRound64(cost.gpuNs / cost.kernels)});
}

void TraceView::showRank(int number)
{
    if (const trace::Rank* rank = rankNumbered(number)) {
        m_timeline->select(rank->work.front());
        m_timeline->reveal(rank->work.front());
        m_timeline->showAll();
    }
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

void TraceView::openInLab(trace::EventIndex launch)
try {
    askToCapture(this, capture::settingsFor(m_run, m_open->trace, launch),
                 [this](const Request& request) { emit captureRequested(request); });
} catch (const Error& error) {
    emit failed(error);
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
