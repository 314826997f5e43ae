#pragma once

#include <QAbstractTableModel>
#include <QTableView>

#include <functional>

namespace warpbench::ui {

/// A flat table of very many rows, of which one at a time is selected.
class RowTable : public QTableView {
    Q_OBJECT

public:
    /// A view keeps the height of all its rows in an int.
    static constexpr std::size_t maxRows = 20'000'000;

    RowTable(const QString& name, QAbstractItemModel* model, QWidget* parent = nullptr);

    /// Gives each of the first columns room for its text. The last takes what is left.
    void fitColumns(const QStringList& widestTexts);

    /// On Ctrl+C and in the context menu.
    void offerCopy(const QString& actionText, const std::function<QString(int row)>& rowAsText);

    /// Such as "12 events", and says so if there are too many to show.
    static QString countText(std::size_t count, const char* singular, const char* plural);

signals:
    void rowSelected(int row);

protected:
    void keyPressEvent(QKeyEvent* event) override;
};

/// For a RowTable whose cells are made as they are shown.
class RowModel : public QAbstractTableModel {
    Q_OBJECT

public:
    struct Column {
        QString title;
        bool isNumber = false;
        QString explanation = {};
    };
    using CellsOf = std::function<QVariantList(std::size_t row)>;

    RowModel(QList<Column> columns, QObject* parent);

    void setRows(std::size_t count, CellsOf cellsOf);

    /// With tabs between its cells.
    QString rowAsText(int row) const;

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rowCount; }
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

protected:
    /// For rows that are added at the end.
    void growTo(int count);

private:
    int alignmentOf(int column) const;

    QList<Column> m_columns;
    int m_rowCount = 0;
    CellsOf m_cellsOf;
};

} // namespace warpbench::ui
