#include "ui/align/result_view.h"

#include "core/align/result/describe.h"
#include "core/align/result/summary.h"
#include "core/base/units.h"
#include "ui/align/breakpoint_view.h"
#include "ui/align/difference_view.h"
#include "ui/align/match_explorer.h"
#include "ui/plots/description_plots.h"
#include "ui/report/run_view.h"
#include "ui/widgets/card.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/theme.h"

#include <QPushButton>

namespace warpbench::ui {
namespace {

using SharedMatches = std::shared_ptr<const align::MatchSet>;

/// A tab that shares what the explorer loads.
QWidget* onceLoaded(const MatchExplorer& explorer,
                    const std::function<QWidget*(const SharedMatches&)>& makeView)
{
    auto* stack = new QStackedWidget;
    const auto show = [stack](QWidget* widget) { stack->setCurrentIndex(stack->addWidget(widget)); };
    show(makeCentredNote("Loading the alignments…"));
    QObject::connect(&explorer, &MatchExplorer::loadingFailed, stack,
                     [show](const QString& message) { show(makeCentredNote(message)); });
    QObject::connect(&explorer, &MatchExplorer::loaded, stack,
                     [show, makeView](const SharedMatches& set) { show(makeView(set)); });
    return stack;
}

} // namespace

ResultView::ResultView(const QString& projectPath, const Run& run, QWidget* changeOptions)
{
    const Description description = align::describe(run);

    QList<Notice> notices = description.notices;
    if (description.verdict)
        notices.prepend({true, description.verdict->headline + ". " + description.verdict->reason});
    QPushButton* compare =
        onClick(makeButton("Time on CPU and GPU", "Run this job on both, and show their timings"), this,
                &ResultView::comparisonRequested);
    layOut(this, {makeHeader(description.title, description.subtitle, {changeOptions, compare}),
                  makeNoticeList(notices),
                  makeFigureRow(description.figures),
                  {buildTabs(projectPath, run, description), 1}});
}

QWidget* ResultView::buildTabs(const QString& projectPath, const Run& run,
                               const Description& description) const
{
    auto* explorer = new MatchExplorer(projectPath, run);
    connect(explorer, &MatchExplorer::failed, this, &ResultView::failed);

    auto* tabs = new TabCard;
    tabs->addTab("Dot plot", explorer);
    const auto summary = align::Summary::fromJson(run.result);
    if (summary.oneToOne)
        addGappedTabs(*tabs, *explorer, run.name);
    tabs->addTab(capitalised(summary.one()) + " lengths", description.histogram.bins.isEmpty()
                                                              ? makeCentredNote("No " + summary.many() + '.')
                                                              : makeHistogramPlot(description.histogram));
    const int timing = tabs->addTab("Timing", makeTimingTab(description.timelines));
    tabs->addTab("Details", makeSectionList(description.sections));
    if (description.timelines.size() > 1)
        tabs->setCurrentIndex(timing);
    return tabs;
}

void ResultView::addGappedTabs(TabCard& tabs, MatchExplorer& explorer, const QString& title) const
{
    const auto makeBreakpoints = [this, &tabs, &explorer, title](const SharedMatches& set) {
        auto* view = new BreakpointView(set, title);
        connect(view, &BreakpointView::failed, this, &ResultView::failed);
        connect(view, &BreakpointView::plotRequested, &explorer, [&](std::size_t match) {
            tabs.setCurrentIndex(0);
            explorer.showMatch(match);
        });
        return view;
    };
    const auto makeDifferences = [this, title](const SharedMatches& set) {
        auto* view = new DifferenceView(set, title);
        connect(view, &DifferenceView::failed, this, &ResultView::failed);
        return view;
    };
    tabs.addTab("Breakpoints", onceLoaded(explorer, makeBreakpoints));
    tabs.addTab("Differences", onceLoaded(explorer, makeDifferences));
}

} // namespace warpbench::ui
