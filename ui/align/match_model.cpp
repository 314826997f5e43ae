#include "ui/align/match_model.h"

#include "core/align/result/describe.h"
#include "core/align/view/match_order.h"

namespace warpbench::ui {
namespace {

/// In the order of MatchField.
QList<RowModel::Column> columnsOf(const align::MatchSet& set)
{
    QList<RowModel::Column> columns{
        {"Reference", false, "The reference record"},
        {"Ref. start", true, "The match's first base in the reference record, from 1"},
        {"Query", false, "The query record"},
        {"Query start", true, "The match's lowest position in the query record as it was given, from 1"},
        {"Length", true, "The number of reference bases"},
        {"Strand", true, "+ if the query matches as given, and - if its reverse complement does"},
        {"Identity", true, "The share of the alignment's columns that hold the same base twice"},
        {"Quality", true, "How sure the place is, from 0 to 60. At 30, one in a thousand is wrong"}};
    if (set.hasQualities)
        columns[columns.size() - 2].explanation += ". Each gap counts as one";
    return columns.first(columns.size() - (set.hasAlignments ? 0 : 1) - (set.hasQualities ? 0 : 1));
}

} // namespace

MatchModel::MatchModel(std::shared_ptr<const align::MatchSet> set, QObject* parent)
    : RowModel(columnsOf(*set), parent),
      m_set(std::move(set)),
      m_sorting([this](const Error& error) { emit failed(error); })
{
    setRows(0, [this](std::size_t row) { return cellsOf(matchAt(static_cast<int>(row))); });
    fetchThrough(0);
}

QVariantList MatchModel::cellsOf(std::size_t index) const
{
    const align::Match& match = m_set->matches[index];
    QVariantList cells{m_set->reference.displayName(match.referenceRecord),
                       match.referenceStart + 1,
                       m_set->query.displayName(match.queryRecord),
                       match.queryStart + 1,
                       uint{match.length},
                       match.isReverse ? "-" : "+"};
    if (m_set->hasAlignments)
        cells << (m_set->hasIdentities ? align::formatIdentity(m_set->countsOf(index)) : "–");
    if (m_set->hasQualities) {
        const uint quality = m_set->alignments[index].quality;
        cells << (quality == genome::Alignment::noQuality ? "–" : QString::number(quality));
    }
    return cells;
}

void MatchModel::sort(int column, Qt::SortOrder order)
{
    if (column < 0)
        return;
    const auto work = [set = m_set, column, order](const std::stop_token& stop) {
        return align::sortedOrder(*set, static_cast<align::MatchField>(column), order == Qt::DescendingOrder,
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
    return !parent.isValid() && rowCount() < std::ssize(m_set->matches);
}

void MatchModel::fetchMore(const QModelIndex& parent)
{
    if (canFetchMore(parent))
        fetchThrough(rowCount());
}

void MatchModel::fetchThrough(int row)
{
    constexpr int rowsAtOnce = 1'000'000;
    const int count = std::min((row / rowsAtOnce + 1) * rowsAtOnce, static_cast<int>(m_set->matches.size()));
    if (count > rowCount())
        growTo(count);
}

} // namespace warpbench::ui
