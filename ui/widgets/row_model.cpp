#include "ui/widgets/row_model.h"

#include "ui/widgets/row_table.h"

namespace warpbench::ui {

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

QString RowModel::rowAsText(int row) const
{
    return QVariant(m_cellsOf(static_cast<std::size_t>(row))).toStringList().join('\t');
}

int RowModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_rowCount;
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
    return cellForRole(m_cellsOf(static_cast<std::size_t>(index.row())).at(index.column()), role);
}

QVariant RowModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole)
        return alignmentOf(section);
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_columns.value(section).title
                                                                    : QVariant();
}

int RowModel::alignmentOf(int column) const
{
    return static_cast<int>((m_columns.value(column).isNumber ? Qt::AlignRight : Qt::AlignLeft) |
                            Qt::AlignVCenter);
}

} // namespace warpbench::ui
