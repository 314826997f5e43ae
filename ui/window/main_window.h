#pragma once

#include "core/job/worker_process.h"
#include "ui/window/open_project.h"

#include <QMainWindow>

class QAbstractButton;
class QStackedWidget;

namespace warpbench::ui {

class AlignPage;
class Appearance;
class Banner;
class DoctorPage;
class GpuWatcher;
class JobStatusBar;
class Page;
class Sidebar;
class TracePage;

/// Joins the pages, the project and the worker. It never loads the GPU driver.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// `workerProgram` is the path of `warpbench`.
    explicit MainWindow(const QString& workerProgram, QWidget* parent = nullptr);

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
    void connectParts();
    void addPage(Page* page);

    void openProject(const QString& path);
    void startJob(const Request& request, bool isExample);
    void showPage(int index);
    void showRun(const Run& run);
    Page* pageFor(const QString& jobKind) const;
    void showProject(qint64 runToShow);
    void showProblem(const Error& error);
    void clearProblem();
    void refreshState();
    bool isBusy() const { return m_isJobRunning || m_project.isBusy(); }

    void saveAs(const std::function<void()>& then);

    /// Goes on to `then` once the user has saved or given up any runs that would be lost.
    void leaveProject(const std::function<void()>& then);

    Appearance* m_appearance;
    OpenProject m_project;
    WorkerProcess m_worker;
    Sidebar* m_sidebar;
    Banner* m_banner;
    QStackedWidget* m_stack;
    JobStatusBar* m_status;
    GpuWatcher* m_watcher;
    AlignPage* m_alignPage;
    TracePage* m_tracePage;
    DoctorPage* m_doctorPage;
    QAbstractButton* m_askDoctor;
    QList<Page*> m_pages;
    QList<QAction*> m_projectActions;
    std::function<void()> m_afterSaving;
    QString m_shownPath; ///< Of the project.
    qint64 m_shownRun = 0;
    QString m_jobKind; ///< Of the job that is running, or ran last.
    bool m_isJobRunning = false;
    bool m_isJobAnExample = false;
};

} // namespace warpbench::ui
