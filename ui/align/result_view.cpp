#include "ui/align/result_view.h"

#include "core/align/result/describe.h"
#include "ui/align/match_explorer.h"
#include "ui/plots/description_plots.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/label.h"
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

} // namespace

ResultView::ResultView(const QString& projectPath, const Run& run, QWidget* parent)
    : QWidget(parent), m_compare(new QPushButton("Time on CPU and GPU"))
{
    const Description description = align::describe(run);
    QVBoxLayout* layout = makeColumn(this);
    layout->addWidget(buildHeader(description));
    layout->addWidget(makeNoticeList(description.notices));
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
    tabs->addTab("Match lengths", description.histogram.bins.isEmpty()
                                      ? makeCentredNote("No matches.")
                                      : makeHistogramPlot(description.histogram));
    const int timing = tabs->addTab("Timing", makeTimingTab(description.timelines));
    tabs->addTab("Details", makeSectionList(description.sections));
    if (description.timelines.size() > 1)
        tabs->setCurrentIndex(timing);
    return tabs;
}

} // namespace warpbench::ui
