#include "ui/align/breakpoint_view.h"

#include "core/base/units.h"
#include "core/genome/formats/difference_csv.h"
#include "ui/align/record_names.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/row_table.h"

#include <QHeaderView>
#include <QPushButton>

namespace warpbench::ui {

BreakpointView::BreakpointView(std::shared_ptr<const align::MatchSet> set, QString title)
    : m_set(std::move(set)),
      m_title(std::move(title)),
      m_content(makeCentredNote("Listing the breakpoints…")),
      m_task(
          [this](const Error& error) { replaceWidget(m_content, makeCentredNote(error.messageAndAdvice())); })
{
    layOut(this, {m_content});
    m_task.start(
        [set = m_set](const std::stop_token& /*stop*/) {
            return genome::findBreakpoints(*set, genome::oneToOneSegments(*set));
        },
        [this](std::vector<genome::Breakpoint> rows) {
            m_rows = std::move(rows);
            replaceWidget(
                m_content,
                m_rows.empty()
                    ? makeCentredNote(
                          "No inversion, other rearrangement or long indel lies inside a query record.")
                    : buildList());
        });
}

QWidget* BreakpointView::buildList()
{
    auto* model = new RowModel({{"Kind"},
                                {"Length", true},
                                {"Query"},
                                {"Position", true},
                                {"Reference before", true},
                                {"Reference after", true}},
                               this);
    model->setRows(m_rows.size(), [this](std::size_t row) { return cellsOf(m_rows[row]); });
    auto* table = new RowTable("Breakpoints", model);
    table->fitColumns(
        {"Long insertion", "000,000,000", "Query", "000,000,000", "Reference before", "Reference before"});
    widenForNames(*table, 2, m_set->query);
    if (m_set->reference.count() > 1) {
        const int positionWidth = table->columnWidth(4);
        widenForNames(*table, 4, m_set->reference);
        table->setColumnWidth(4, table->columnWidth(4) + positionWidth);
        table->setColumnWidth(5, table->columnWidth(4));
    }
    table->horizontalHeader()->setStretchLastSection(false);
    table->offerCopy("Copy breakpoint", [model](int row) { return model->rowAsText(row); });
    table->selectRow(0);

    const auto showCurrent = [this, table] {
        emit plotRequested(
            m_rows[static_cast<std::size_t>(std::max(0, table->currentIndex().row()))].shorterAlignment);
    };
    QPushButton* show = onClick(makeButton("Show in the plot"), this, showCurrent);
    connect(table, &RowTable::activated, this, showCurrent);
    QPushButton* save = onClick(makeButton("Export CSV…"), this, [this] {
        askWhereToSave(this, "Export the breakpoints", {"CSV table (*.csv)"}, m_title + " breakpoints",
                       [this](const QString& path) { this->save(path); });
    });

    auto* note = new Label(
        "Where a query leaves one place of the reference for another. An inverted block has one at each end.",
        Label::Style::Muted);
    return holding(makeColumn({makeToolRow({{note, 1}, show, save}), {table, 1}}, 0));
}

QVariantList BreakpointView::cellsOf(const genome::Breakpoint& row) const
{
    const genome::RecordTable& reference = m_set->reference;
    const auto placeOf = [&](const genome::Breakpoint::Side& side) {
        return (reference.count() > 1 ? reference.displayName(side.referenceRecord) + ": " : "") +
               formatCount(side.referencePosition);
    };
    return {row.kindName(),           row.length,          m_set->query.displayName(row.queryRecord),
            row.before.queryPosition, placeOf(row.before), placeOf(row.after)};
}

void BreakpointView::save(const QString& path)
{
    try {
        genome::writeBreakpointsCsv(*m_set, m_rows, {path});
    } catch (const Error& error) {
        emit failed(error);
    }
}

} // namespace warpbench::ui
