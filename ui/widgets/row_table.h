#pragma once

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

/// A cell's text or tooltip. An unsigned number gets separators, and text stays text.
QString cellForRole(const QVariant& value, int role);

} // namespace warpbench::ui
