#pragma once

#include "core/job/run.h"

#include <QWidget>

class QLabel;
class QListWidget;

namespace warpbench::ui {

/// The pages, and the project's runs with the newest first. One row of the two lists is selected.
class Sidebar : public QWidget {
    Q_OBJECT

public:
    explicit Sidebar(QWidget* parent = nullptr);

    void addPage(const QString& title);
    void setRuns(const QList<Run>& runs);

    // These emit the signals too.
    void selectPage(int index);
    void selectRun(qint64 id);

signals:
    void pageSelected(int index);
    void runSelected(qint64 id);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QListWidget* m_pages;
    QListWidget* m_runs;
    QLabel* m_noRuns;
};

} // namespace warpbench::ui
