#pragma once

#include "core/job/run.h"
#include "ui/widgets/forward.h"

#include <QList>
#include <QWidget>

namespace warpbench::ui {

/// The pages, and the project's runs with the newest first. Either a page is selected, or some runs are.
class Sidebar : public QWidget {
    Q_OBJECT

public:
    Sidebar();

    void addPage(const QString& title, const QString& jobKind);

    /// Between the pages and the runs.
    void addSection(QWidget* section);

    /// The runs that stay keep their selection.
    void setRuns(const QList<Run>& runs);

    /// Makes `menu` that of the runs, and gives its main actions buttons below them.
    void offer(QMenu& menu, const QList<QAction*>& mainActions);

    /// In rising order.
    QList<qint64> selectedIds() const;
    QList<qint64> listedIds() const; ///< Those that the search finds.

    // These emit the signals too.
    void selectPage(int index);
    void selectRuns(const QList<qint64>& ids);

    void startSearch();
    void clearSearch();

signals:
    void pageSelected(int index);
    void runSelected(qint64 id); ///< Alone.
    void selectionChanged();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void listRuns(const QList<qint64>& selected);
    void announceSelection();

    QList<Run> m_allRuns; ///< The newest first.
    QListWidget* m_pages;
    QLineEdit* m_search;
    QListWidget* m_runs;
    QLabel* m_noRuns;
    QBoxLayout* m_sections;
    QBoxLayout* m_buttons;
};

/// The ids of the runs that are compared.
struct ComparedRuns {
    QList<qint64> earlier;
    QList<qint64> later;
};

} // namespace warpbench::ui
