#include "ui/trace/summary_view.h"

#include "core/trace/describe.h"
#include "ui/trace/breakdown_views.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/table_view.h"
#include "ui/widgets/theme.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QPushButton>

namespace warpbench::ui {
namespace {

/// Calls `chosen` with the number of a row that is clicked, or entered.
TableView* makeTopTable(Table table, qsizetype columns, const std::function<void(int)>& chosen)
{
    constexpr qsizetype maxRows = 6;
    table.columns = table.columns.mid(0, columns);
    table.rows = table.rows.mid(0, maxRows);
    TableView* view = makeTable(table, TableView::Form::Fitted, chosen);
    view->header()->setMinimumSectionSize(view->fontMetrics().horizontalAdvance("00.0 ms") +
                                          2 * spacing::wide);
    return view;
}

} // namespace

SummaryView::SummaryView() : m_body(new QWidget)
{
    layOut(this, {m_body});
}

void SummaryView::setSummary(const trace::Summary& summary)
{
    auto* body = new QWidget;
    QBoxLayout* layout = layOut(body, {}, {spacing::wide, spacing::tight, spacing::wide, spacing::normal});
    if (summary.failed > 0)
        layout->addWidget(buildFailures(summary));
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(2 * spacing::wide);
    for (const trace::Group group : trace::allGroups) {
        const QList<trace::Total> totals = totalsOf(summary, group);
        if (totals.isEmpty())
            continue;
        const int place = grid->count();
        TableView* table = makeTopTable(tableOf(summary, group), 3,
                                        [this, totals](int row) { emit totalChosen(totals[row]); });
        if (group == trace::Group::Kernels) {
            table->setContextMenuPolicy(Qt::ActionsContextMenu);
            table->addAction("Open in the lab", this, [this, table, totals] {
                emit labRequested(totals[std::max(0, table->currentIndex().row())].name);
            });
        }
        grid->addWidget(table, place / 2, place % 2, Qt::AlignTop);
        grid->setColumnStretch(place % 2, 1);
    }
    if (grid->count() == 0)
        layout->addWidget(makeCentredNote("No events here."), 1);
    layout->addLayout(grid);
    layout->addStretch();
    replaceWidget(m_body, makeScrolling("Summary", body));
}

QWidget* SummaryView::buildFailures(const trace::Summary& summary)
{
    const QList<trace::Failure> failures = summary.failures;
    Table table = failureTable(summary);
    table.columns.front().title = "Failed call";
    TableView* view = makeTopTable(table, table.columns.size(),
                                   [this, failures](int row) { emit failureChosen(failures[row]); });
    auto* ask = new QPushButton("Ask the doctor");
    connect(ask, &QPushButton::clicked, this, [this, view, failures] {
        const trace::Failure failure = failures.value(std::max(0, view->currentIndex().row()));
        emit doctorRequested(trace::errorTextOf(failure.call, failure.error));
    });
    QBoxLayout* row = makeRow({{view, 1}, ask}, spacing::wide);
    row->setAlignment(ask, Qt::AlignBottom);
    return holding(row);
}

} // namespace warpbench::ui
