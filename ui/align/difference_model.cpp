#include "ui/align/difference_model.h"

#include "ui/widgets/row_table.h"

namespace warpbench::ui {
namespace {

int alignmentOf(int column)
{
    const bool isNumber =
        column == DifferenceModel::ReferencePosition || column == DifferenceModel::QueryPosition;
    return static_cast<int>((isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
}

QString changeOf(const align::DifferenceRow& row)
{
    const QString from = QString::fromLatin1(QByteArrayView(row.referenceLetters));
    const QString to = QString::fromLatin1(QByteArrayView(row.queryLetters));
    return from + (from.isEmpty() || to.isEmpty() ? "" : " → ") + to;
}

} // namespace

DifferenceModel::DifferenceModel(std::shared_ptr<const align::Alignment> alignment, QObject* parent)
    : QAbstractTableModel(parent), m_alignment(std::move(alignment))
{
}

void DifferenceModel::setDifferences(SharedDifferences differences)
{
    beginResetModel();
    m_differences = std::move(differences);
    endResetModel();
}

QString DifferenceModel::rowAsText(int row) const
{
    QStringList cells;
    for (int column = 0; column < ColumnCount; ++column)
        cells << cell(row, column).toString();
    return cells.join('\t');
}

int DifferenceModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(std::min(m_differences->size(), RowTable::maxRows));
}

int DifferenceModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant DifferenceModel::cell(int row, int column) const
{
    const align::DifferenceRow difference(*m_alignment, (*m_differences)[static_cast<std::size_t>(row)]);
    switch (column) {
    case Reference:
        return m_alignment->reference.displayName(difference.match.referenceRecord);
    case ReferencePosition:
        return difference.referencePosition;
    case Kind:
        return difference.kind;
    case Change:
        return changeOf(difference);
    case Query:
        return m_alignment->query.displayName(difference.match.queryRecord);
    case QueryPosition:
        return difference.queryPosition;
    default:
        return difference.match.isReverse ? "-" : "+";
    }
}

QVariant DifferenceModel::data(const QModelIndex& index, int role) const
{
    if (index.isValid() && role == Qt::TextAlignmentRole)
        return alignmentOf(index.column());
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    return cellForRole(cell(index.row(), index.column()), role);
}

QVariant DifferenceModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    static const QStringList titles{"Reference", "Position",       "Kind",  "Bases",
                                    "Query",     "Query position", "Strand"};
    if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole)
        return alignmentOf(section);
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? titles.value(section) : QVariant();
}

} // namespace warpbench::ui
