#pragma once

#include "ui/widgets/forward.h"
#include "ui/window/job_queue.h"
#include "ui/window/open_project.h"

#include <QMainWindow>

namespace warpbench::ui {

class Appearance;
class Banner;
class GpuWatcher;
class JobStatusBar;
class MessageBar;
class Page;
class ProjectActions;
class RemoteActions;
class RunActions;
class Sidebar;
class PageStack;

/// Joins the pages, the project and the jobs. It never loads the GPU driver.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `workerProgram` is the path of `warpbench`.
    explicit MainWindow(const QString& workerProgram, QWidget* parent = nullptr);

    /// Once, at the start. A window that was given something to do only mentions what a crash left.
    void greet(bool hasNoFiles);

    /// Opens a project, imports a trace, or puts sequence files into the Align page.
    void openFiles(const QStringList& paths);
    void runExample();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildBody();
    void buildMenus();
    void connectJobs();
    void connectProject();
    void connectRemote();
    void applyJobHost();
    void connectPage(Page* page);

    void startJob(const Request& request, const QString& target, bool isExample);
    void announceEnd(qint64 runId);
    void announceRun(qint64 id);
    void announceFailure(const Error& error);

    void showProblem(const Error& error);
    void diagnose(const Error& error);
    void clearProblem();
    void refreshTitle();
    void refreshState();

    Appearance* m_appearance;
    OpenProject m_project;
    JobQueue m_jobs;
    Sidebar* m_sidebar;
    Banner* m_problem;
    MessageBar* m_messages;
    PageStack* m_pageStack;
    JobStatusBar* m_status;
    GpuWatcher* m_watcher;
    QAbstractButton* m_askDoctor;
    ProjectActions* m_projectActions;
    RunActions* m_runActions;
    RemoteActions* m_remoteActions;
    qint64 m_announcedRun = 0;
    bool m_isProblemKept = false; ///< It came while the user was elsewhere, so only they dismiss it.
    bool m_awaitsResult = false;  ///< The user has looked at nothing else since asking for a job.
    bool m_mayDropUnsaved = false;
};

} // namespace warpbench::ui
