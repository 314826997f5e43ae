#pragma once

#include "core/kinds/report_order.h"
#include "ui/widgets/background_task.h"

class QAction;
class QMenu;
class QWidget;

namespace warpbench::ui {

class MessageBar;
class OpenProject;
class Sidebar;

/// What can be done with the runs that are selected in the sidebar.
class RunActions : public QObject {
    Q_OBJECT

public:
    /// `reportProgram` is the path of `warpbench-gui`.
    RunActions(QWidget* window, OpenProject& project, Sidebar& sidebar, MessageBar& messages,
               QString reportProgram);

    void addTo(QMenu& menu);

    /// Asks how and where, then has a child process write it, so that the window goes on.
    void report(const ReportOrder& order, const QString& subject);

signals:
    void jobRequested(const warpbench::Request& request);
    void comparisonRequested(const QList<qint64>& earlier, const QList<qint64>& later);
    void statusChanged(const QString& text);
    void failed(const warpbench::Error& error);

private:
    QList<Run> selectedRuns() const;
    std::pair<QList<qint64>, QList<qint64>> sides() const;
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
