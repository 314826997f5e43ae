#pragma once

#include "core/align/result/match_set.h"
#include "core/genome/call/differences.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/forward.h"

#include <QWidget>

namespace warpbench::ui {

class RowModel;

/// A gapped run's SNPs and indels in a table, over the bases around the selected one. It is filled only once
/// it is shown.
class DifferenceView : public QWidget {
    Q_OBJECT

public:
    DifferenceView(std::shared_ptr<const align::MatchSet> set, const QString& title);

signals:
    void failed(const warpbench::Error& error);

protected:
    void showEvent(QShowEvent* event) override;

private:
    using SharedDifferences = std::shared_ptr<const std::vector<genome::Difference>>;

    QWidget* buildTable();
    void refresh();
    void save(const QString& path);

    std::shared_ptr<const align::MatchSet> m_set;
    SharedDifferences m_differences;
    RowModel* m_model;
    QCheckBox* m_onlyOneToOne;
    QLabel* m_count;
    QPushButton* m_export;
    bool m_isFilled = false;
    BackgroundTask m_task;
    BackgroundTask m_exportTask;
};

} // namespace warpbench::ui
