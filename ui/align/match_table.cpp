#include "ui/align/match_table.h"

#include "core/align/view/match_order.h"
#include "core/base/units.h"
#include "ui/align/match_model.h"
#include "ui/align/record_names.h"
#include "ui/widgets/theme.h"

#include <QHeaderView>

namespace warpbench::ui {

using align::MatchField;

MatchTable::MatchTable(const std::shared_ptr<const align::MatchSet>& set, QWidget* parent)
    : RowTable("Matches", new MatchModel(set), parent), m_model(qobject_cast<MatchModel*>(model()))
{
    m_model->setParent(this);
    // The rows' total height must fit an int.
    const int tallest = std::numeric_limits<int>::max() / std::max(1, static_cast<int>(set->matches.size()));
    verticalHeader()->setDefaultSectionSize(std::min(verticalHeader()->defaultSectionSize(), tallest));
    horizontalHeader()->setSectionsClickable(true);
    horizontalHeader()->setStretchLastSection(false);
    horizontalHeader()->setSortIndicator(static_cast<int>(MatchField::Length), Qt::DescendingOrder);
    setSortingEnabled(true);
    sizeColumns(*set);

    offerCopy("Copy match", [this](int row) { return m_model->rowAsText(row); });
    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, &MatchTable::makeRoomForArrow);
    connect(this, &QTableView::clicked, this, &MatchTable::choose);
    connect(m_model, &MatchModel::failed, this, &MatchTable::failed);
    connect(m_model, &MatchModel::dataChanged, this, [this] {
        if (m_selected)
            selectMatch(*m_selected);
        scrollToTop();
    });
}

/// From the records, since measuring the rows would take too long.
void MatchTable::sizeColumns(const align::MatchSet& set)
{
    const auto fit = [&](MatchField field, int textWidth) {
        const int column = static_cast<int>(field);
        const QString title = m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
        setColumnWidth(column, std::max(textWidth, fontMetrics().horizontalAdvance(title)) + spacing::wide);
    };
    const auto longest = [](const genome::RecordTable& records) {
        std::uint32_t most = 0;
        for (std::uint32_t record = 0; record < records.count(); ++record)
            most = std::max(most, records.length(record));
        return most;
    };
    const auto numberWidth = [&](std::uint32_t largest) {
        return fontMetrics().horizontalAdvance(formatCount(largest).replace('1', '0'));
    };

    for (const auto& [name, start, records] :
         {std::tuple{MatchField::Reference, MatchField::ReferenceStart, &set.reference},
          {MatchField::Query, MatchField::QueryStart, &set.query}}) {
        constexpr int maxNameLetters = 13;
        fit(name, nameWidth(*records, fontMetrics(), maxNameLetters));
        fit(start, numberWidth(longest(*records)));
        setColumnHidden(static_cast<int>(name), records->count() == 1); // Every row would say the same.
    }
    fit(MatchField::Length, numberWidth(std::min(longest(set.query), 9'999'999U)));
    fit(MatchField::Strand, 0);
    if (set.hasQualities)
        fit(MatchField::Quality, 0);
    if (set.hasAlignments)
        fit(MatchField::Identity, fontMetrics().horizontalAdvance("99.9999%"));
    makeRoomForArrow(horizontalHeader()->sortIndicatorSection());
    setTextElideMode(nameElision(set.query));
    for (const MatchField field : {MatchField::QueryStart, MatchField::Strand, MatchField::ReferenceStart}) {
        if (set.hasAlignments)
            m_lesserColumns << std::pair(static_cast<int>(field), columnWidth(static_cast<int>(field)));
    }
    m_fullWidth = horizontalHeader()->length();
    m_preferredWidth = m_fullWidth + style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    horizontalHeader()->setStretchLastSection(true);
}

void MatchTable::resizeEvent(QResizeEvent* event)
{
    int needed = m_fullWidth;
    for (const auto& [column, width] : std::as_const(m_lesserColumns)) {
        setColumnHidden(column,
                        needed > viewport()->width() && column != horizontalHeader()->sortIndicatorSection());
        needed -= isColumnHidden(column) ? width : 0;
    }
    RowTable::resizeEvent(event);
}

void MatchTable::makeRoomForArrow(int column)
{
    setColumnWidth(column, std::max(columnWidth(column),
                                    horizontalHeader()->sectionSizeHint(column) - 2 * spacing::wide));
}

void MatchTable::selectMatch(std::size_t match)
{
    m_selected = match;
    const QModelIndex index = m_model->index(m_model->rowOf(match), static_cast<int>(MatchField::Length));
    setCurrentIndex(index);
    scrollTo(index, PositionAtCenter);
}

void MatchTable::keyPressEvent(QKeyEvent* event)
{
    const int row = currentIndex().row();
    RowTable::keyPressEvent(event);
    if (currentIndex().row() != row)
        choose(currentIndex());
}

void MatchTable::choose(const QModelIndex& index)
{
    const std::size_t match = m_model->matchAt(index.row());
    m_selected = match;
    emit matchChosen(match);
}

} // namespace warpbench::ui
