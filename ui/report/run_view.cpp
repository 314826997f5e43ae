#include "ui/report/run_view.h"

#include "core/report/plain_text.h"
#include "ui/plots/chart_grid.h"
#include "ui/plots/description_plots.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/card.h"
#include "ui/widgets/clipboard.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_view.h"
#include "ui/widgets/theme.h"

#include <QPushButton>

namespace warpbench::ui {
namespace {

QWidget* makeTopicTab(const Topic& topic)
{
    auto* tab = new QWidget;
    QBoxLayout* layout = layOut(tab, {}, spacing::insideTab);
    if (!topic.explanation.isEmpty())
        layout->addWidget(makeParagraph(topic.explanation));
    layout->addWidget(makeNoticeList(topic.notices));
    if (topic.diagram) {
        layout->addWidget(makeDiagramPlot(*topic.diagram));
        layout->addStretch();
    }
    if (!topic.charts.isEmpty())
        layout->addWidget(new ChartGrid(topic.charts), 1);
    if (!topic.table.rows.isEmpty()) {
        auto* table = new TableView(topic.title, topic.charts.isEmpty() ? TableView::Form::Scrolling
                                                                        : TableView::Form::Fitted);
        table->setTables({topic.table});
        layout->addWidget(table);
    }
    return makeScrolling(topic.title, tab);
}

QWidget* makeOverview(const QList<Table>& tables)
{
    auto* table = new TableView("Overview", TableView::Form::Grouped);
    table->setTables(tables);
    return holding(makeColumn({table}, spacing::normal, spacing::insideTab));
}

QWidget* makeTabs(const Description& description, const QList<RunTab>& firstTabs,
                  const QList<RunTab>& lastTabs)
{
    // The figures come last, after any tables of other shapes.
    QList<Table> tables;
    for (const Topic& topic : description.topics) {
        if (topic.table.rows.isEmpty())
            continue;
        tables.removeIf([&](const Table& table) {
            return !std::ranges::equal(table.columns.mid(1), topic.table.columns.mid(1), {},
                                       &Table::Column::title, &Table::Column::title);
        });
        tables << topic.table;
    }
    auto* tabs = new TabCard;
    for (const RunTab& tab : firstTabs)
        tabs->addTab(tab.title, tab.content);
    if (tables.size() > 1)
        tabs->addTab("Overview", makeOverview(tables));
    for (const Topic& topic : description.topics)
        tabs->addTab(topic.title, makeTopicTab(topic));
    if (!description.timelines.isEmpty())
        tabs->addTab("Timing", makeTimingTab(description.timelines));
    for (const RunTab& tab : lastTabs)
        tabs->addTab(tab.title, tab.content);
    tabs->addTab("Details", makeSectionList(description.sections));
    return tabs;
}

} // namespace

QWidget* makeVerdict(const Verdict& verdict, QWidget* parent)
{
    using enum Banner::Severity;
    auto* banner = new Banner(parent);
    banner->setObjectName("verdict");
    banner->showMessage(QList{Success, Warning, Error, Note}.at(static_cast<int>(verdict.tone)),
                        verdict.reason, verdict.headline);
    return banner;
}

QWidget* makeTimingTab(const QList<Timeline>& timelines)
{
    QWidget* note = makeCentredNote(
        "Phases overlap. A pale bar spans a phase, and its solid part is the time spent working.");
    return holding(makeColumn({{makeTimelinePlot(timelines), 1}, note}, -1, {0, 0, 0, spacing::normal}));
}

QWidget* makeRunView(const Description& description, const QList<QWidget*>& controls,
                     const QList<RunTab>& firstTabs, const QList<RunTab>& lastTabs)
{
    auto* copy = new QPushButton("Copy as text");
    QObject::connect(copy, &QPushButton::clicked, copy,
                     [description] { copyToClipboard(toPlainText(description)); });

    auto* view = new QWidget;
    QBoxLayout* layout =
        layOut(view, {makeHeader(description.title, description.subtitle, QList<QWidget*>{copy} + controls)});
    if (description.verdict)
        layout->addWidget(makeVerdict(*description.verdict, view));
    fill(layout, {makeNoticeList(description.notices),
                  makeFigureRow(description.figures),
                  {makeTabs(description, firstTabs, lastTabs), 1}});
    return view;
}

} // namespace warpbench::ui
