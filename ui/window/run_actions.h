#pragma once

#include "core/job/run.h"
#include "ui/widgets/background_task.h"
#include "ui/window/sidebar.h"

namespace warpbench::ui {

class MessageBar;
class OpenProject;

/// What can be done with the runs that are selected in the sidebar.
class RunActions : public QObject {
    Q_OBJECT

public:
    /// `reportProgram` is the path of `warpbench-gui`.
    RunActions(QWidget* window, OpenProject& project, Sidebar& sidebar, MessageBar& messages,
               QString reportProgram);

    void addTo(QMenu& menu);

    /// While a comparison is on show, a report is of that. Null says that none is.
    void setComparison(const std::optional<ComparedRuns>& sides) { m_comparison = sides; }

    /// Asks how and where, then has a child process write it, so that the window goes on.
    void report();

signals:
    void jobRequested(const warpbench::Request& request, const QString& target);
    void comparisonRequested(const warpbench::ui::ComparedRuns& sides);
    void statusChanged(const QString& text);
    void failed(const warpbench::Error& error);

private:
    QList<Run> selectedRuns() const;
    ComparedRuns sides() const;
    QList<Run> runsWith(const QList<qint64>& ids) const;
    void refresh();
    void fail(const Error& error);

    void annotate();
    void runAgain();
    void copyToProject();
    void deleteRuns();
    void undo();

    QWidget* m_window;
    OpenProject& m_project;
    Sidebar& m_sidebar;
    MessageBar& m_messages;
    QString m_reportProgram;
    std::optional<ComparedRuns> m_comparison;
    QAction* m_compare = nullptr;
    QAction* m_report = nullptr;
    QAction* m_again = nullptr;
    QAction* m_annotate = nullptr;
    QAction* m_copy = nullptr;
    QAction* m_delete = nullptr;
    QAction* m_undo = nullptr;
    BackgroundTask m_inputTask;
    BackgroundTask m_reportTask;
};

} // namespace warpbench::ui
