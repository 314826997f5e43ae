#include "ui/widgets/row_table.h"

#include "core/base/units.h"
#include "ui/widgets/clipboard.h"
#include "ui/widgets/label.h"
#include "ui/widgets/table_view.h"
#include "ui/widgets/theme.h"

#include <QAction>
#include <QHeaderView>
#include <QKeyEvent>

namespace warpbench::ui {

RowTable::RowTable(const QString& name, QAbstractItemModel* model, QWidget* parent) : QTableView(parent)
{
    setAccessibleName(name);
    setHorizontalHeader(makeFlatHeader());
    QTableView::setModel(model);
    setFrameShape(QFrame::NoFrame);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + spacing::tight + 2);
    horizontalHeader()->setStretchLastSection(true);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this](const QItemSelection& rows) {
                if (!rows.isEmpty())
                    emit rowSelected(rows.front().top());
            });
}

void RowTable::fitColumns(const QStringList& widestTexts)
{
    for (int column = 0; column < widestTexts.size(); ++column)
        setColumnWidth(column, fontMetrics().horizontalAdvance(widestTexts[column]) + spacing::wide);
}

void RowTable::offerCopy(const QString& actionText, const std::function<QString(int)>& rowAsText)
{
    auto* copy = new QAction(actionText, this);
    copy->setShortcut(QKeySequence::Copy);
    copy->setShortcutContext(Qt::WidgetShortcut);
    addAction(copy);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    connect(copy, &QAction::triggered, this, [this, rowAsText] {
        if (currentIndex().isValid())
            copyToClipboard(rowAsText(currentIndex().row()));
    });
}

/// Qt's own would copy one cell.
void RowTable::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy) && !actions().isEmpty())
        actions().front()->trigger();
    else
        QTableView::keyPressEvent(event);
}

QString RowTable::countText(std::size_t count, const char* singular, const char* plural)
{
    return (count > maxRows ? "The first " + formatCount(maxRows) + " of " : "") +
           formatCount(count, singular, plural);
}

RowModel::RowModel(QList<Column> columns, QObject* parent)
    : QAbstractTableModel(parent), m_columns(std::move(columns))
{
}

void RowModel::setRows(std::size_t count, CellsOf cellsOf)
{
    beginResetModel();
    m_rowCount = static_cast<int>(std::min(count, RowTable::maxRows));
    m_cellsOf = std::move(cellsOf);
    endResetModel();
}

void RowModel::growTo(int count)
{
    beginInsertRows({}, m_rowCount, count - 1);
    m_rowCount = count;
    endInsertRows();
}

QString RowModel::rowAsText(int row) const
{
    return QVariant(m_cellsOf(static_cast<std::size_t>(row))).toStringList().join('\t');
}

int RowModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant RowModel::data(const QModelIndex& index, int role) const
{
    if (index.isValid() && role == Qt::TextAlignmentRole)
        return alignmentOf(index.column());
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const QVariant value = m_cellsOf(static_cast<std::size_t>(index.row())).at(index.column());
    const QString text = value.typeId() == QMetaType::UInt ? formatCount(value.toUInt()) : value.toString();
    return role == Qt::ToolTipRole ? plainToolTip(text) : text;
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal)
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(section);
    if (role == Qt::ToolTipRole)
        return m_columns.value(section).explanation;
    return role == Qt::DisplayRole ? m_columns.value(section).title : QVariant();
}

int RowModel::alignmentOf(int column) const
{
    return static_cast<int>((m_columns.value(column).isNumber ? Qt::AlignRight : Qt::AlignLeft) |
                            Qt::AlignVCenter);
}

} // namespace warpbench::ui
