#pragma once

#include <QAbstractTableModel>

#include <functional>

namespace warpbench::ui {

/// For a RowTable whose cells are made as they are shown.
class RowModel : public QAbstractTableModel {
    Q_OBJECT

public:
    struct Column {
        QString title;
        bool isNumber = false;
    };
    using CellsOf = std::function<QVariantList(std::size_t row)>;

    RowModel(QList<Column> columns, QObject* parent);

    void setRows(std::size_t count, CellsOf cellsOf);

    /// With tabs between its cells.
    QString rowAsText(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    int alignmentOf(int column) const;

    QList<Column> m_columns;
    int m_rowCount = 0;
    CellsOf m_cellsOf;
};

} // namespace warpbench::ui
