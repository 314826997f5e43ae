#include "ui/align/breakpoint_view.h"

#include "core/base/units.h"
#include "core/genome/formats/difference_csv.h"
#include "ui/align/record_names.h"
#include "ui/widgets/description_views.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/row_model.h"
#include "ui/widgets/row_table.h"

#include <QPushButton>

namespace warpbench::ui {

BreakpointView::BreakpointView(std::shared_ptr<const genome::Alignment> alignment, QString title,
                               QWidget* parent)
    : QWidget(parent),
      m_alignment(std::move(alignment)),
      m_title(std::move(title)),
      m_content(makeCentredNote("Listing the breakpoints…")),
      m_task(
          [this](const Error& error) { replaceWidget(m_content, makeCentredNote(error.messageAndAdvice())); })
{
    makeColumn(this)->addWidget(m_content);
    m_task.start(
        [alignment = m_alignment](const std::stop_token& /*stop*/) {
            return genome::listBreakpoints(*alignment);
        },
        [this](std::vector<genome::BreakpointRow> rows) {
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
                                {"Reference before"},
                                {"Reference after"}},
                               this);
    model->setRows(m_rows.size(), [this](std::size_t row) { return cellsOf(m_rows[row]); });
    auto* table = new RowTable("Breakpoints", model);
    table->fitColumns({"Long insertion", "000,000,000", "Query", "000,000,000", "Reference before"});
    widenForNames(*table, 2, m_alignment->query);
    if (m_alignment->reference.count() > 1) {
        const int positionWidth = table->columnWidth(4);
        widenForNames(*table, 4, m_alignment->reference);
        table->setColumnWidth(4, table->columnWidth(4) + positionWidth);
    }
    table->offerCopy("Copy breakpoint", [model](int row) { return model->rowAsText(row); });
    table->selectRow(0);

    auto* show = new QPushButton("Show in the plot");
    auto* save = new QPushButton("Export CSV…");
    const auto showCurrent = [this, table] {
        emit plotRequested(
            m_rows[static_cast<std::size_t>(std::max(0, table->currentIndex().row()))].shorterMatch);
    };
    connect(show, &QPushButton::clicked, this, showCurrent);
    connect(table, &RowTable::activated, this, showCurrent);
    connect(save, &QPushButton::clicked, this, [this] {
        askWhereToSave(this, "Export the breakpoints", {"CSV table (*.csv)"}, m_title + " breakpoints",
                       [this](const QString& path) { this->save(path); });
    });

    auto* list = new QWidget;
    QVBoxLayout* layout = makeColumn(list);
    layout->setSpacing(0);
    QBoxLayout* tools = makeToolRow();
    tools->addWidget(new Label("Where a query leaves one place of the reference for another. An inverted "
                               "block has one at each end.",
                               Label::Style::Muted),
                     1);
    tools->addWidget(show);
    tools->addWidget(save);
    layout->addLayout(tools);
    layout->addWidget(table, 1);
    return list;
}

QVariantList BreakpointView::cellsOf(const genome::BreakpointRow& row) const
{
    const genome::RecordList& reference = m_alignment->reference;
    const auto placeOf = [&](const genome::BreakpointRow::Side& side) {
        return (reference.count() > 1 ? reference.displayName(side.referenceRecord) + ": " : "") +
               formatCount(side.referencePosition);
    };
    return {row.kind,
            row.length,
            m_alignment->query.displayName(row.queryRecord),
            row.before.queryPosition,
            placeOf(row.before),
            placeOf(row.after)};
}

void BreakpointView::save(const QString& path)
{
    try {
        genome::writeBreakpointsCsv(*m_alignment, m_rows, {path});
    } catch (const Error& error) {
        emit failed(error);
    }
}

} // namespace warpbench::ui
