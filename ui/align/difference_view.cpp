#include "ui/align/difference_view.h"

#include "core/base/units.h"
#include "core/genome/formats/difference_csv.h"
#include "ui/align/base_view.h"
#include "ui/align/record_names.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/row_table.h"

#include <QCheckBox>
#include <QPushButton>

namespace warpbench::ui {
namespace {

QVariantList cellsOf(const align::MatchSet& set, const genome::Difference& difference)
{
    const genome::DifferenceRow row(set, difference);
    const QString from = QString::fromLatin1(QByteArrayView(row.referenceLetters));
    const QString to = QString::fromLatin1(QByteArrayView(row.queryLetters));
    return {set.reference.displayName(row.alignment.reference.record),
            row.referencePosition,
            row.kind,
            from + (from.isEmpty() || to.isEmpty() ? "" : " → ") + to,
            set.query.displayName(row.alignment.query.record),
            row.queryPosition,
            row.alignment.isReverse ? "-" : "+"};
}

} // namespace

DifferenceView::DifferenceView(std::shared_ptr<const align::MatchSet> set, const QString& title)
    : m_set(std::move(set)),
      m_model(new RowModel({{"Reference"},
                            {"Position", true},
                            {"Kind"},
                            {"Bases"},
                            {"Query"},
                            {"Query position", true},
                            {"Strand"}},
                           this)),
      m_onlyOneToOne(new QCheckBox("Only one-to-one alignments")),
      m_count(new Label({}, Label::Style::Muted)),
      m_export(new QPushButton("Export CSV…")),
      m_task([this](const Error& error) { m_count->setText(error.messageAndAdvice()); }),
      m_exportTask([this](const Error& error) {
          m_export->setEnabled(true);
          emit failed(error);
      })
{
    m_onlyOneToOne->setChecked(true);
    m_onlyOneToOne->setToolTip("Leave out the differences between the copies of a repeat");
    m_count->setObjectName("differenceCount");
    m_count->setAlignment(Qt::AlignCenter);

    layOut(this, {makeToolRow({m_onlyOneToOne, {m_count, 1}, m_export}), {buildTable(), 1}}, {}, 0);

    connect(m_onlyOneToOne, &QCheckBox::toggled, this, &DifferenceView::refresh);
    connect(m_export, &QPushButton::clicked, this, [this, title] {
        askWhereToSave(this, "Export the differences", {"CSV table (*.csv)"}, title + " differences",
                       [this](const QString& path) { save(path); });
    });
}

QWidget* DifferenceView::buildTable()
{
    auto* table = new RowTable("Differences", m_model);
    table->fitColumns(
        {"Reference", "000,000,000", "Unknown base", "GGGGGGGGGGGGGG", "Query", "Query position"});
    widenForNames(*table, 0, m_set->reference);
    widenForNames(*table, 4, m_set->query);
    table->offerCopy("Copy difference", [this](int row) { return m_model->rowAsText(row); });

    auto* bases = new BaseView(m_set);
    connect(table, &RowTable::rowSelected, bases, [this, bases](int row) {
        const genome::Difference& difference = (*m_differences)[static_cast<std::size_t>(row)];
        bases->showColumn(difference.alignment, difference.at.column);
    });

    return holding(makeColumn({{table, 1}, bases}, 0));
}

void DifferenceView::showEvent(QShowEvent* /*event*/)
{
    if (!std::exchange(m_isFilled, true))
        refresh();
}

void DifferenceView::refresh()
{
    m_count->setText("Listing the differences…");
    m_export->setEnabled(false);
    const auto list = [set = m_set, only = m_onlyOneToOne->isChecked()](const std::stop_token& stop) {
        return std::make_shared<const std::vector<genome::Difference>>(genome::listDifferences(
            *set, only ? genome::oneToOneSegments(*set) : genome::wholeSegments(*set), stop));
    };
    m_task.start(list, [this](const SharedDifferences& differences) {
        m_count->setText(RowTable::countText(differences->size(), "difference", "differences"));
        m_export->setEnabled(!differences->empty());
        m_differences = differences;
        m_model->setRows(differences->size(),
                         [this](std::size_t row) { return cellsOf(*m_set, (*m_differences)[row]); });
    });
}

void DifferenceView::save(const QString& path)
{
    m_export->setEnabled(false);
    const auto write = [set = m_set, differences = m_differences, path](const std::stop_token& stop) {
        genome::writeDifferencesCsv(*set, *differences, {path}, stop);
        return differences->size();
    };
    m_exportTask.start(write, [this](std::size_t count) {
        m_count->setText("Exported " + formatCount(count, "difference", "differences"));
        m_export->setEnabled(true);
    });
}

} // namespace warpbench::ui
