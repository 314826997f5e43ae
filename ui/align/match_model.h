#pragma once

#include "core/genome/call/alignment.h"
#include "ui/widgets/background_task.h"

#include <QAbstractTableModel>

namespace warpbench::ui {

/// An alignment's matches as table rows, with positions from 1. It sorts all of them in the background, but
/// offers rows a million at a time, because a view does work for every row that it knows of.
class MatchModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit MatchModel(std::shared_ptr<const genome::Alignment> alignment, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

    bool isSorting() const { return m_sorting.isRunning(); }

    std::size_t matchAt(int row) const;

    /// Fetches rows until it has this match's.
    int rowOf(std::size_t match);

    /// The row's cells with tabs between them, and plain digits for a spreadsheet.
    QString rowAsText(int row) const;

signals:
    void failed(const warpbench::Error& error);

private:
    QVariant cell(int row, int column) const;
    void fetchThrough(int row);

    std::shared_ptr<const genome::Alignment> m_alignment;
    std::vector<std::uint32_t> m_order; ///< Empty until sorted.
    int m_rowCount = 0;
    BackgroundTask m_sorting;
};

} // namespace warpbench::ui
