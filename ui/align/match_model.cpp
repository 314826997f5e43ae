#include "ui/align/match_model.h"

#include "core/align/result/describe.h"
#include "core/align/view/match_order.h"
#include "ui/widgets/row_table.h"

#include <array>

namespace warpbench::ui {
namespace {

using align::MatchField;

struct Column {
    const char* title;
    const char* explanation;
    bool isNumber;
};

/// In the order of MatchField.
constexpr std::array columns{
    Column{"Reference", "The reference record", false},
    Column{"Ref. start", "The match's first base in the reference record, from 1", true},
    Column{"Query", "The query record", false},
    Column{"Query start", "The match's lowest position in the query record as it was given, from 1", true},
    Column{"Length", "The number of reference bases", true},
    Column{"Strand", "+ if the query matches as given, and - if its reverse complement does", false},
    Column{"Identity", "The share of the alignment's columns that hold the same base twice", true},
};

const Column& columnAt(int index)
{
    return columns.at(static_cast<std::size_t>(index));
}

int alignmentOf(int column)
{
    if (static_cast<MatchField>(column) == MatchField::Strand)
        return Qt::AlignCenter;
    return static_cast<int>((columnAt(column).isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
}

} // namespace

MatchModel::MatchModel(std::shared_ptr<const genome::Alignment> alignment, QObject* parent)
    : QAbstractTableModel(parent),
      m_alignment(std::move(alignment)),
      m_sorting([this](const Error& error) { emit failed(error); })
{
    fetchThrough(0);
}

int MatchModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_rowCount;
}

int MatchModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(columns.size()) - (m_alignment->isGapped ? 0 : 1);
}

QVariant MatchModel::cell(int row, int column) const
{
    const genome::Match& match = m_alignment->matches[matchAt(row)];
    switch (static_cast<MatchField>(column)) {
    case MatchField::Reference:
        return m_alignment->reference.displayName(match.referenceRecord);
    case MatchField::ReferenceStart:
        return match.referenceStart + 1;
    case MatchField::Query:
        return m_alignment->query.displayName(match.queryRecord);
    case MatchField::QueryStart:
        return match.queryStart + 1;
    case MatchField::Length:
        return uint{match.length};
    case MatchField::Identity:
        return align::formatIdentity(m_alignment->gapped.matches[matchAt(row)].counts);
    case MatchField::Strand:
        break;
    }
    return match.isReverse ? "-" : "+";
}

QVariant MatchModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(index.column());
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole)
        return {};
    return cellForRole(cell(index.row(), index.column()), role);
}

QVariant MatchModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(section);
    if (role == Qt::DisplayRole)
        return columnAt(section).title;
    return role == Qt::ToolTipRole ? columnAt(section).explanation : QVariant();
}

void MatchModel::sort(int column, Qt::SortOrder order)
{
    if (column < 0)
        return;
    const auto work = [alignment = m_alignment, column, order](const std::stop_token& stop) {
        return align::sortedOrder(*alignment, static_cast<MatchField>(column), order == Qt::DescendingOrder,
                                  stop);
    };
    m_sorting.start(work, [this](std::vector<std::uint32_t> sorted) {
        // The rows keep their places and change their contents. A reset would have views rebuild millions.
        m_order = std::move(sorted);
        if (rowCount() > 0)
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    });
}

std::size_t MatchModel::matchAt(int row) const
{
    const auto index = static_cast<std::size_t>(row);
    return m_order.empty() ? index : m_order[index];
}

int MatchModel::rowOf(std::size_t match)
{
    const int row = m_order.empty() ? static_cast<int>(match)
                                    : static_cast<int>(std::ranges::find(m_order, match) - m_order.begin());
    fetchThrough(row);
    return row;
}

bool MatchModel::canFetchMore(const QModelIndex& parent) const
{
    return !parent.isValid() && m_rowCount < std::ssize(m_alignment->matches);
}

void MatchModel::fetchMore(const QModelIndex& parent)
{
    if (canFetchMore(parent))
        fetchThrough(m_rowCount);
}

void MatchModel::fetchThrough(int row)
{
    constexpr int rowsAtOnce = 1'000'000;
    const int count =
        std::min((row / rowsAtOnce + 1) * rowsAtOnce, static_cast<int>(m_alignment->matches.size()));
    if (count <= m_rowCount)
        return;
    beginInsertRows({}, m_rowCount, count - 1);
    m_rowCount = count;
    endInsertRows();
}

QString MatchModel::rowAsText(int row) const
{
    QStringList cells;
    for (int column = 0; column < columnCount(); ++column)
        cells << cell(row, column).toString();
    return cells.join('\t');
}

} // namespace warpbench::ui
