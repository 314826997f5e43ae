#include "ui/align/difference_view.h"

#include "core/base/units.h"
#include "core/genome/formats/difference_csv.h"
#include "ui/align/base_view.h"
#include "ui/align/record_names.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/label.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/row_model.h"
#include "ui/widgets/row_table.h"
#include "ui/widgets/theme.h"

#include <QCheckBox>
#include <QPushButton>

namespace warpbench::ui {
namespace {

QVariantList cellsOf(const genome::Alignment& alignment, const genome::Difference& difference)
{
    const genome::DifferenceRow row(alignment, difference);
    const QString from = QString::fromLatin1(QByteArrayView(row.referenceLetters));
    const QString to = QString::fromLatin1(QByteArrayView(row.queryLetters));
    return {alignment.reference.displayName(row.match.referenceRecord),
            row.referencePosition,
            row.kind,
            from + (from.isEmpty() || to.isEmpty() ? "" : " → ") + to,
            alignment.query.displayName(row.match.queryRecord),
            row.queryPosition,
            row.match.isReverse ? "-" : "+"};
}

} // namespace

DifferenceView::DifferenceView(std::shared_ptr<const genome::Alignment> alignment, const QString& title,
                               QWidget* parent)
    : QWidget(parent),
      m_alignment(std::move(alignment)),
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

    QBoxLayout* controls = makeToolRow();
    controls->addWidget(m_onlyOneToOne);
    controls->addWidget(m_count, 1);
    controls->addWidget(m_export);
    QVBoxLayout* layout = makeColumn(this);
    layout->setSpacing(0);
    layout->addLayout(controls);
    layout->addWidget(buildTable(), 1);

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
    widenForNames(*table, 0, m_alignment->reference);
    widenForNames(*table, 4, m_alignment->query);
    table->offerCopy("Copy difference", [this](int row) { return m_model->rowAsText(row); });

    auto* bases = new BaseView(m_alignment);
    connect(table, &RowTable::rowSelected, bases, [this, bases](int row) {
        const genome::Difference& difference = (*m_differences)[static_cast<std::size_t>(row)];
        bases->showColumn(difference.match, difference.at.column);
    });

    auto* both = new QWidget;
    QVBoxLayout* layout = makeColumn(both);
    layout->setSpacing(0);
    layout->addWidget(table, 1);
    layout->addWidget(bases);
    return both;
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
    const auto list = [alignment = m_alignment,
                       only = m_onlyOneToOne->isChecked()](const std::stop_token& stop) {
        return std::make_shared<const std::vector<genome::Difference>>(
            genome::listDifferences(*alignment, only, stop));
    };
    m_task.start(list, [this](const SharedDifferences& differences) {
        m_count->setText(RowTable::countText(differences->size(), "difference", "differences"));
        m_export->setEnabled(!differences->empty());
        m_differences = differences;
        m_model->setRows(differences->size(),
                         [this](std::size_t row) { return cellsOf(*m_alignment, (*m_differences)[row]); });
    });
}

void DifferenceView::save(const QString& path)
{
    m_export->setEnabled(false);
    const auto write = [alignment = m_alignment, differences = m_differences,
                        path](const std::stop_token& stop) {
        genome::writeDifferencesCsv(*alignment, *differences, {path}, stop);
        return differences->size();
    };
    m_exportTask.start(write, [this](std::size_t count) {
        m_count->setText("Exported " + formatCount(count, "difference", "differences"));
        m_export->setEnabled(true);
    });
}

} // namespace warpbench::ui
