#include "ui/align/result_view.h"

#include "core/align/result/describe.h"
#include "core/align/result/summary.h"
#include "ui/align/breakpoint_view.h"
#include "ui/align/difference_view.h"
#include "ui/align/match_explorer.h"
#include "ui/plots/description_plots.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/tab_card.h"
#include "ui/widgets/theme.h"

#include <QBoxLayout>
#include <QPushButton>

namespace warpbench::ui {
namespace {

QWidget* makeTimingTab(const QList<Timeline>& timelines)
{
    auto* tab = new QWidget;
    auto* layout = new QVBoxLayout(tab);
    layout->setContentsMargins(0, 0, 0, spacing::normal);
    layout->addWidget(makeTimelinePlot(timelines), 1);
    layout->addWidget(makeCentredNote(
        "Phases overlap. A pale bar spans a phase, and its solid part is the time spent working."));
    return tab;
}

using SharedAlignment = std::shared_ptr<const genome::Alignment>;

/// A tab that shares what the explorer loads.
QWidget* onceLoaded(const MatchExplorer& explorer,
                    const std::function<QWidget*(const SharedAlignment&)>& makeView)
{
    auto* stack = new QStackedWidget;
    const auto show = [stack](QWidget* widget) { stack->setCurrentIndex(stack->addWidget(widget)); };
    show(makeCentredNote("Loading the alignments…"));
    QObject::connect(&explorer, &MatchExplorer::loadingFailed, stack,
                     [show](const QString& message) { show(makeCentredNote(message)); });
    QObject::connect(&explorer, &MatchExplorer::loaded, stack,
                     [show, makeView](const SharedAlignment& alignment) { show(makeView(alignment)); });
    return stack;
}

} // namespace

ResultView::ResultView(const QString& projectPath, const Run& run, QWidget* parent)
    : QWidget(parent), m_compare(new QPushButton("Time on CPU and GPU"))
{
    const Description description = align::describe(run);
    QVBoxLayout* layout = makeColumn(this);
    layout->addWidget(buildHeader(description));
    QList<Notice> notices = description.notices;
    if (description.verdict)
        notices.prepend({true, description.verdict->headline + ". " + description.verdict->reason});
    layout->addWidget(makeNoticeList(notices));
    layout->addWidget(makeFigureRow(description.figures));
    layout->addWidget(buildTabs(projectPath, run, description), 1);
}

QWidget* ResultView::buildHeader(const Description& description)
{
    auto* edit = new QPushButton("Change options");
    m_compare->setToolTip("Run this job on the GPU and again on the CPU, and show both timings");
    connect(edit, &QPushButton::clicked, this, &ResultView::editRequested);
    connect(m_compare, &QPushButton::clicked, this, &ResultView::comparisonRequested);
    return makeHeader(description.title, description.subtitle, {edit, m_compare});
}

QWidget* ResultView::buildTabs(const QString& projectPath, const Run& run,
                               const Description& description) const
{
    auto* explorer = new MatchExplorer(projectPath, run);
    connect(explorer, &MatchExplorer::failed, this, &ResultView::failed);

    auto* tabs = new TabCard;
    tabs->addTab("Dot plot", explorer);
    const bool isGapped = align::Summary::fromJson(run.result).isGapped;
    if (isGapped)
        addGappedTabs(*tabs, *explorer, run.name);
    tabs->addTab(isGapped ? "Alignment lengths" : "Match lengths",
                 description.histogram.bins.isEmpty()
                     ? makeCentredNote(isGapped ? "No alignments." : "No matches.")
                     : makeHistogramPlot(description.histogram));
    const int timing = tabs->addTab("Timing", makeTimingTab(description.timelines));
    tabs->addTab("Details", makeSectionList(description.sections));
    if (description.timelines.size() > 1)
        tabs->setCurrentIndex(timing);
    return tabs;
}

void ResultView::addGappedTabs(TabCard& tabs, MatchExplorer& explorer, const QString& title) const
{
    const auto makeBreakpoints = [this, &tabs, &explorer, title](const SharedAlignment& alignment) {
        auto* view = new BreakpointView(alignment, title);
        connect(view, &BreakpointView::failed, this, &ResultView::failed);
        connect(view, &BreakpointView::plotRequested, &explorer, [&](std::size_t match) {
            tabs.setCurrentIndex(0);
            explorer.showMatch(match);
        });
        return view;
    };
    const auto makeDifferences = [this, title](const SharedAlignment& alignment) {
        auto* view = new DifferenceView(alignment, title);
        connect(view, &DifferenceView::failed, this, &ResultView::failed);
        return view;
    };
    tabs.addTab("Breakpoints", onceLoaded(explorer, makeBreakpoints));
    tabs.addTab("Differences", onceLoaded(explorer, makeDifferences));
}

} // namespace warpbench::ui
