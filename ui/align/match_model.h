#pragma once

#include "core/align/result/match_set.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/row_table.h"

namespace warpbench::ui {

/// An alignment's matches as table rows, with positions from 1. It sorts all of them in the background, but
/// offers rows a million at a time, because a view does work for every row that it knows of.
class MatchModel : public RowModel {
    Q_OBJECT

public:
    explicit MatchModel(std::shared_ptr<const align::MatchSet> set, QObject* parent = nullptr);

    void sort(int column, Qt::SortOrder order) override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

    bool isSorting() const { return m_sorting.isRunning(); }

    std::size_t matchAt(int row) const;

    /// Fetches rows until it has this match's.
    int rowOf(std::size_t match);

signals:
    void failed(const warpbench::Error& error);

private:
    QVariantList cellsOf(std::size_t index) const;
    void fetchThrough(int row);

    std::shared_ptr<const align::MatchSet> m_set;
    std::vector<std::uint32_t> m_order; ///< Empty until sorted.
    BackgroundTask m_sorting;
};

} // namespace warpbench::ui
