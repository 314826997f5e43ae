#pragma once

#include "core/report/description.h"

#include <QTreeWidget>

namespace warpbench::ui {

/// The heading of a TableView, for other tables to look the same.
QHeaderView* makeFlatHeader();

/// Shows tables that have the same columns, one under another. Ctrl+C copies the selected rows.
class TableView : public QTreeWidget {
    Q_OBJECT

public:
    enum class Form : std::uint8_t {
        Scrolling,
        Fitted,  ///< As high as its rows.
        Grouped, ///< Scrolls, and each table's title heads its rows.
    };

    explicit TableView(const QString& name, Form form, QWidget* parent = nullptr);

    /// Rows that stay keep their selection.
    void setTables(const QList<Table>& tables);

    /// Tab-separated.
    QString selectedText() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void setColumns(const QList<Table::Column>& columns);
    QTreeWidgetItem* itemForRow(int row);

    Form m_form;
};

} // namespace warpbench::ui
