#include "ui/align/match_table.h"

#include "core/align/view/match_order.h"
#include "core/base/units.h"
#include "ui/align/match_model.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>

namespace warpbench::ui {

using align::MatchField;

MatchTable::MatchTable(std::shared_ptr<const align::Alignment> alignment, QWidget* parent)
    : QTableView(parent), m_model(new MatchModel(alignment, this))
{
    setAccessibleName("Matches");
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setAlternatingRowColors(true);
    setWordWrap(false);
    setTextElideMode(Qt::ElideMiddle);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setTabKeyNavigation(false);
    // The rows' total height must fit an int.
    const int tallest = std::numeric_limits<int>::max() / std::max(1, m_model->rowCount());
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(std::min(fontMetrics().height() + 2 * spacing::tight, tallest));
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSortIndicator(static_cast<int>(MatchField::Length), Qt::DescendingOrder);
    setModel(m_model);
    setSortingEnabled(true);
    sizeColumns(*alignment);

    auto* copy = new QAction("Copy match", this);
    addAction(copy);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(copy, &QAction::triggered, this, &MatchTable::copySelected);
    connect(this, &QTableView::clicked, this, &MatchTable::choose);
    connect(m_model, &MatchModel::failed, this, &MatchTable::failed);
    connect(m_model, &MatchModel::dataChanged, this, [this] {
        if (m_selected)
            selectMatch(*m_selected);
        scrollToTop();
    });
}

/// From the records' lengths, since measuring the rows would take too long. Names share what is left.
void MatchTable::sizeColumns(const align::Alignment& alignment)
{
    const std::uint32_t reference = std::ranges::max(alignment.reference.lengths);
    const std::uint32_t query = std::ranges::max(alignment.query.lengths);
    for (const auto& [field, largest] : {std::pair{MatchField::ReferenceStart, reference},
                                         {MatchField::QueryStart, query},
                                         {MatchField::Length, std::min({reference, query, 999'999U})},
                                         {MatchField::Strand, 0}}) {
        const int column = static_cast<int>(field);
        const int digits = fontMetrics().horizontalAdvance(formatCount(largest).replace('1', '0'));
        setColumnWidth(column, std::max(digits + spacing::wide, horizontalHeader()->sectionSizeHint(column)));
    }
    for (const MatchField field : {MatchField::Reference, MatchField::Query})
        horizontalHeader()->setSectionResizeMode(static_cast<int>(field), QHeaderView::Stretch);
}

void MatchTable::selectMatch(std::size_t match)
{
    m_selected = match;
    const QModelIndex index = m_model->index(m_model->rowOf(match), 0);
    setCurrentIndex(index);
    scrollTo(index, PositionAtCenter);
}

void MatchTable::keyPressEvent(QKeyEvent* event)
{
    const int row = currentIndex().row();
    if (event->matches(QKeySequence::Copy))
        copySelected();
    else
        QTableView::keyPressEvent(event);
    if (currentIndex().row() != row)
        choose(currentIndex());
}

void MatchTable::choose(const QModelIndex& index)
{
    const std::size_t match = m_model->matchAt(index.row());
    m_selected = match;
    emit matchChosen(match);
}

void MatchTable::copySelected() const
{
    if (currentIndex().isValid())
        QGuiApplication::clipboard()->setText(m_model->rowAsText(currentIndex().row()));
}

} // namespace warpbench::ui
