#include "ui/trace/breakdown_views.h"

#include "core/base/units.h"
#include "core/trace/describe.h"
#include "core/trace/describe_steps.h"
#include "ui/trace/step_bar.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_view.h"

#include <QToolButton>

namespace warpbench::ui {
namespace {

using Form = TableView::Form;

QBoxLayout* makeAdviceHeading(const trace::Advice& advice, const QString& stake, const ShowExample& show)
{
    auto* button = new QToolButton;
    button->setText("Show in the timeline");
    QObject::connect(button, &QToolButton::clicked, button, [show, advice] { show(advice); });
    const QString where = advice.rank ? QString("example from rank %1").arg(*advice.rank) : QString();
    return makeRow({new Label(advice.title, Label::Style::Heading),
                    {new Label(joinedParts({stake, where}, " · "), Label::Style::Muted), 1},
                    button},
                   spacing::normal);
}

QWidget* scrolling(const QString& name, QBoxLayout* column)
{
    column->addStretch();
    return makeScrolling(name, holding(column));
}

} // namespace

TableView* makeTable(const Table& table, Form form, const std::function<void(int)>& chosen)
{
    auto* view = new TableView(table.title, form);
    view->setTables({table});
    view->setTextElideMode(Qt::ElideRight);
    if (chosen) {
        view->viewport()->setCursor(Qt::PointingHandCursor);
        for (const auto signal : {&TableView::clicked, &TableView::activated})
            QObject::connect(view, signal, view, [chosen](const QModelIndex& index) { chosen(index.row()); });
    }
    return view;
}

QWidget* makeAdviceView(const QList<trace::Advice>& advice, const ShowExample& show)
{
    if (advice.isEmpty())
        return makeCentredNote("None of the usual ways to lose time stands out.");
    QBoxLayout* column = makeColumn({}, 2, spacing::insideTab);
    for (const trace::Advice& piece : advice) {
        fill(column, {makeAdviceHeading(piece, stakeOf(piece), show), makeParagraph(piece.evidence),
                      makeParagraph("What to do: " + piece.remedy)});
        column->addSpacing(spacing::normal);
    }
    return scrolling("Advice", column);
}

QWidget* makeStepView(const trace::Breakdown& breakdown, const QList<trace::Advice>& advice,
                      const ShowExample& show, const std::function<void(const trace::StepTotal&)>& choose)
{
    constexpr qsizetype maxAdvice = 3;
    const trace::TypicalStep& step = breakdown.typical;
    QBoxLayout* column = makeColumn({makeRow({new Label(headlineOf(step), Label::Style::Heading),
                                              {new Label(basisOf(step), Label::Style::Muted), 1}},
                                             spacing::normal),
                                     new StepBar(step)},
                                    spacing::tight, spacing::insideTab);
    for (const trace::Advice& piece : advice.mid(0, maxAdvice)) {
        if (piece.stakeNs <= 0)
            continue;
        const double stakeNs = piece.stakeNs / static_cast<double>(step.regularCount);
        column->addSpacing(spacing::tight);
        fill(column, {makeAdviceHeading(piece,
                                        piece.isOfSteps ? "up to " + formatNanoseconds(stakeNs) + " a step"
                                                        : stakeOf(piece) + " in all",
                                        show),
                      makeParagraph(piece.remedy)});
    }
    column->addSpacing(spacing::tight);
    column->addWidget(makeTable(stepTable(breakdown), Form::Fitted,
                                [choose, steps = breakdown.steps](int row) { choose(steps[row]); }));
    return scrolling("Steps", column);
}

QWidget* makeOperatorView(const trace::Breakdown& breakdown,
                          const std::function<void(const trace::Cost&)>& choose)
{
    auto* details =
        new Label(joinedParts({"Click an operator to go to its costliest call.", coverageOf(breakdown)}, " "),
                  Label::Style::Muted);
    TableView* operators =
        makeTable(operatorTable(breakdown), Form::Scrolling, [=, costs = breakdown.operators](int row) {
            details->setText(
                joinedParts({costs[row].name, costs[row].inputs, costs[row].source}, " · ").simplified());
            choose(costs[row]);
        });
    Table classes = classTable(breakdown);
    classes.columns = {classes.columns.front(), {"Share", true}};
    return holding(makeColumn(
        {{makeRow({{operators, 7}, {makeTable(classes, Form::Scrolling), 2}}, 2 * spacing::wide), 1},
         details},
        spacing::tight, {spacing::wide, spacing::tight, spacing::wide, spacing::normal}));
}

QWidget* makeModuleView(const trace::Breakdown& breakdown)
{
    return holding(makeColumn({makeTable(treeTable(breakdown), Form::Scrolling)}, 0,
                              {spacing::wide, spacing::tight, spacing::wide, spacing::normal}));
}

QWidget* makeRankView(const trace::Breakdown& breakdown, const std::function<void(int rank)>& choose)
{
    QBoxLayout* column = makeColumn({}, spacing::normal, spacing::insideTab);
    if (breakdown.straggler)
        column->addWidget(new Label(stragglerOf(breakdown), Label::Style::Heading));
    if (breakdown.ranks.size() > 1)
        column->addWidget(makeTable(rankTable(breakdown), Form::Fitted,
                                    [choose, ranks = breakdown.ranks](int row) { choose(ranks[row].rank); }));
    if (!breakdown.collectives.isEmpty())
        fill(column, {makeTable(collectiveTable(breakdown), Form::Fitted),
                      makeParagraph(overlapOf(breakdown.communication))});
    return scrolling("Ranks", column);
}

} // namespace warpbench::ui
