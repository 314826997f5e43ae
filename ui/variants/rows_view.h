#pragma once

#include "core/variants/tables.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/forward.h"

#include <QWidget>

namespace warpbench::ui {

class RowModel;
class RowTable;

/// A table of a run's variants, events or genes, which can be searched and exported. It loads when it is
/// first shown.
class RowsView : public QWidget {
    Q_OBJECT

public:
    RowsView(variants::Rows::Sort sort, QString projectPath, Run run);

    static QString titleOf(variants::Rows::Sort sort);

signals:
    void placeChosen(const warpbench::variants::Rows::Place& place);
    void failed(const warpbench::Error& error);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QVariantList cellsOf(std::size_t row) const;
    void search();
    void fitColumns();
    void save(const QString& path);

    variants::Rows::Sort m_sort;
    QString m_projectPath;
    Run m_run;
    std::shared_ptr<const variants::Rows> m_rows;
    std::vector<std::size_t> m_found;
    RowModel* m_model;
    RowTable* m_table;
    QLineEdit* m_search;
    QLabel* m_count;
    BackgroundTask m_task;
    BackgroundTask m_exportTask;
};

} // namespace warpbench::ui
