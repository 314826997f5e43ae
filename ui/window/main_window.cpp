#include "ui/window/main_window.h"

#include "core/base/version.h"
#include "core/kinds/kinds.h"
#include "core/project/project.h"
#include "core/remote/remote_job.h"
#include "core/trace/settings.h"
#include "registry.h"
#include "ui/device/gpu_watcher.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/page.h"
#include "ui/widgets/question.h"
#include "ui/widgets/settings_form.h"
#include "ui/widgets/theme.h"
#include "ui/window/appearance.h"
#include "ui/window/job_status_bar.h"
#include "ui/window/manual.h"
#include "ui/window/page_stack.h"
#include "ui/window/project_actions.h"
#include "ui/window/remote_actions.h"
#include "ui/window/run_actions.h"
#include "ui/window/sidebar.h"
#include "ui/window/start_page.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>

namespace warpbench::ui {
namespace {

constexpr const char* geometryKey = "windowGeometry";
constexpr const char* pageKey = "page";

} // namespace

MainWindow::MainWindow(const QString& workerProgram, QWidget* parent)
    : QMainWindow(parent),
      m_appearance(new Appearance(this)),
      m_jobs(workerProgram),
      m_sidebar(new Sidebar),
      m_problem(new Banner),
      m_messages(new MessageBar),
      m_pageStack(new PageStack(m_project, *m_sidebar)),
      m_status(new JobStatusBar(m_jobs)),
      m_watcher(new GpuWatcher(workerProgram, this)),
      m_askDoctor(m_problem->addButton("Ask the doctor")),
      m_projectActions(new ProjectActions(this, m_project, *m_messages)),
      m_runActions(new RunActions(this, m_project, *m_sidebar, *m_messages,
                                  QFileInfo(workerProgram).path() + "/warpbench-gui")),
      m_remoteActions(new RemoteActions(this, m_project, m_jobs, *m_sidebar, *m_messages, workerProgram))
{
    setAcceptDrops(true);
    buildBody();
    auto* start = new StartPage;
    m_pageStack->addPage(start);
    forEachKind([&]<typename Kind>(Kind) {
        if (const PageKind kind = Kind::page(); kind.make) {
            Page* page = kind.make(m_watcher);
            m_pageStack->addPage(page);
            start->addTask(kind, page);
        }
    });

    std::ranges::for_each(m_pageStack->pages(), [this](Page* page) { connectPage(page); });
    connectJobs();
    connectProject();
    connectRemote();
    buildMenus();
    applyJobHost();
    refreshTitle();
    m_sidebar->selectPage(0);
    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1360, 860).boundedTo(screen()->availableSize()));
}

void MainWindow::buildBody()
{
    m_problem->setObjectName("problem");
    QBoxLayout* content = makeColumn({m_problem, m_messages, {m_pageStack, 1}}, spacing::normal,
                                     {spacing::wide, spacing::wide, spacing::wide, spacing::normal});
    setCentralWidget(holding(makeRow({m_sidebar, {content, 1}}, 0)));
    setStatusBar(m_status);
}

void MainWindow::buildMenus()
{
    QMenu* file = menuBar()->addMenu("&File");
    m_projectActions->addTo(*file);
    file->addSeparator();
    file->addAction("&Quit", QKeySequence::Quit, this, &QWidget::close);

    QMenu* runs = menuBar()->addMenu("&Runs");
    m_runActions->addTo(*runs);
    runs->addSeparator();
    runs->addAction("&Search", Qt::CTRL | Qt::Key_K, m_sidebar, &Sidebar::startSearch);

    QMenu* go = menuBar()->addMenu("&Go");
    for (int index = 0; index < m_pageStack->pages().size(); ++index)
        go->addAction(m_pageStack->pages()[index]->title(), QKeySequence(QString("Ctrl+%1").arg(index)), this,
                      [this, index] { m_sidebar->selectPage(index); });

    m_appearance->addChoicesTo(*menuBar()->addMenu("&Appearance"));
    QMenu* help = menuBar()->addMenu("&Help");
    help->addAction("&Manual", Qt::Key_F1, this, [this] {
        showManual(this, m_pageStack->pages()[m_pageStack->lastPage()]->title().toLower());
    });
    help->addAction("&Keys", this, [this] { showManual(this, "window", "keys"); });
    help->addAction("&About Warpbench", this, [this] {
        QMessageBox::about(
            this, "About Warpbench",
            QString("Warpbench %1, a GPU workbench.\n\nFree software under the GNU GPL, version 3 or "
                    "later. Built with Qt, QCustomPlot, QScintilla and CUDA.")
                .arg(programVersion()));
    });
}

void MainWindow::connectJobs()
{
    const WorkerProcess* worker = &m_jobs.worker();
    connect(&m_jobs, &JobQueue::changed, this, &MainWindow::refreshState);
    connect(worker, &WorkerProcess::updated, this, [this](const QJsonObject& content) {
        m_pageStack->pageFor(m_jobs.current().order.request.kind)->showUpdate(content);
    });
    connect(worker, &WorkerProcess::failed, this, &MainWindow::announceFailure);
    connect(worker, &WorkerProcess::failed, m_projectActions, &ProjectActions::offerRecovery);
    connect(worker, &WorkerProcess::finished, this, &MainWindow::announceEnd);
    connect(m_runActions, &RunActions::jobRequested, this,
            [this](const Request& request, const QString& target) { startJob(request, target, false); });
}

void MainWindow::connectProject()
{
    connect(m_pageStack, &PageStack::moving, this, [this](const Page* page) {
        clearProblem();
        if (!page)
            m_messages->dropIfPassing();
        // A job's own page shows how it is going.
        m_awaitsResult = page && m_jobs.isRunning() && page->shows(m_jobs.current().order.request.kind);
    });
    connect(m_pageStack, &PageStack::failed, this, &MainWindow::showProblem);
    connect(m_pageStack, &PageStack::comparisonChanged, m_runActions, &RunActions::setComparison);
    connect(m_sidebar, &Sidebar::runSelected, this, [this](qint64 id) {
        if (id == std::exchange(m_announcedRun, 0))
            m_messages->hide();
    });
    connect(m_runActions, &RunActions::comparisonRequested, m_pageStack, &PageStack::showComparison);
    connect(m_runActions, &RunActions::statusChanged, m_status, &JobStatusBar::setText);
    connect(m_runActions, &RunActions::failed, this, &MainWindow::showProblem);

    connect(m_projectActions, &ProjectActions::filesChosen, this, &MainWindow::openFiles);
    connect(m_projectActions, &ProjectActions::recovered, m_pageStack, &PageStack::showNewestRun);
    connect(m_projectActions, &ProjectActions::saved, this, [this] {
        m_status->setText("Saved. New runs are added to this file as they finish.");
        m_messages->hide();
        m_pageStack->showAgain(); // A view reads the file that it was made from.
    });

    connect(&m_project, &OpenProject::busyChanged, this, &MainWindow::refreshState);
    connect(&m_project, &OpenProject::failed, this, &MainWindow::showProblem);
    connect(&m_project, &OpenProject::failed, m_projectActions, &ProjectActions::offerRecovery);
    connect(&m_project, &OpenProject::changed, this, &MainWindow::refreshTitle);
    connect(&m_project, &OpenProject::replaced, this, [this] {
        m_problem->hide();
        m_messages->hide();
        refreshTitle();
        m_projectActions->offerRecovery();
    });
}

void MainWindow::connectRemote()
{
    connect(m_remoteActions, &RemoteActions::jobHostChanged, this, &MainWindow::applyJobHost);
    connect(m_remoteActions, &RemoteActions::collected, this, [this](qint64 id) {
        m_project.markChanged();
        announceRun(id);
    });
    connect(m_remoteActions, &RemoteActions::failed, this, [this](const Error& error) {
        showProblem(error);
        m_isProblemKept = true;
    });
    connect(m_watcher, &GpuWatcher::devicesChanged, this, [this] {
        if (const std::optional<Error>& problem = m_watcher->problem();
            problem && problem->code() == ErrorCode::Uninstalled)
            m_remoteActions->offerInstall(*problem, m_watcher->jobHost().target,
                                          [this] { m_watcher->look(); });
    });
}

void MainWindow::applyJobHost()
{
    m_watcher->setJobHost(m_remoteActions->jobHost());
    for (Page* page : m_pageStack->pages())
        page->setJobHost(m_remoteActions->jobHost());
    for (SettingsForm* form : findChildren<SettingsForm*>())
        form->setTarget(m_remoteActions->jobHost().target);
}

void MainWindow::connectPage(Page* page)
{
    connect(page, &Page::jobRequested, this, [this](const Request& request, bool isExample) {
        startJob(request, profileOf(request).isAboutFiles ? QString() : m_remoteActions->jobHost().target,
                 isExample);
    });
    connect(page, &Page::localJobRequested, this,
            [this](const Request& request) { startJob(request, {}, false); });
    connect(page, &Page::doctorRequested, this, &MainWindow::diagnose);
    connect(page, &Page::projectChosen, this, [this](const QString& path) { openFiles({path}); });
    connect(page, &Page::finishRequested, &m_jobs.worker(), &WorkerProcess::finish);
    connect(page, &Page::failed, this, &MainWindow::showProblem);
}

void MainWindow::greet(bool hasNoFiles)
{
    if (!hasNoFiles) {
        m_projectActions->offerRecovery();
        return;
    }
    for (Page* page : m_pageStack->pages()) {
        if (page->title() == QSettings().value(pageKey))
            emit page->startRequested();
    }
    m_projectActions->greet();
}

void MainWindow::openFiles(const QStringList& paths)
{
    if (paths.isEmpty())
        return;
    const QString& path = paths.front();
    const bool isProject = Project::isAt(path) || path.endsWith(".wbproj", Qt::CaseInsensitive) ||
                           path.endsWith(trace::fileSuffix, Qt::CaseInsensitive);
    if (isProject && (!m_jobs.isIdle() || m_project.isBusy()))
        showProblem({ErrorCode::Failed, "Another project can be opened once the jobs have ended."});
    else if (isProject)
        m_projectActions->open(path);
    else if (Page* page = m_pageStack->pageClaiming(path))
        page->takeFiles(paths);
    else if (!QFileInfo::exists(path))
        showProblem({ErrorCode::BadInput, QString("There is no file %1.").arg(path)});
    else
        showProblem({ErrorCode::BadInput,
                     QString("Warpbench does not recognise %1.").arg(QFileInfo(path).fileName()),
                     "It opens genomes and reads, a folder of genomes, PAF and delta files, traces, CUDA "
                     "source, programs, "
                     "logs of CUDA errors, and its own projects."});
}

void MainWindow::runExample()
{
    std::ranges::for_each(m_pageStack->pages(), &Page::runExample);
}

void MainWindow::diagnose(const Error& error)
{
    for (Page* page : m_pageStack->pages())
        page->diagnose(error);
}

void MainWindow::startJob(const Request& request, const QString& target, bool isExample)
{
    if (m_project.isBusy()) {
        showProblem({ErrorCode::Failed, "A job can be started once the project has been opened or saved."});
        return;
    }
    if (m_projectActions->mentionIfReadOnly())
        return;
    clearProblem();
    m_awaitsResult = true;
    if (!isExample || !target.isEmpty())
        m_project.protect();
    m_jobs.add({{request, m_project.path(), target}, titleOf(request), isExample});
}

void MainWindow::announceEnd(qint64 runId)
{
    if (runId == 0) {
        m_status->setText(remote::isInstallOrder(m_jobs.current().order)
                              ? "Warpbench has been copied."
                              : "Slurm has the job. It goes on if you quit.");
        m_project.reload([] {});
        return;
    }
    if (!m_jobs.current().isExample)
        m_project.markChanged();
    announceRun(runId);
}

/// The run takes the page only from a user who is waiting for it.
void MainWindow::announceRun(qint64 id)
{
    m_project.reload([this, id, isLast = m_jobs.isIdle()] {
        if (isLast && m_awaitsResult) {
            m_sidebar->selectRuns({id});
        } else if (isLast) {
            m_announcedRun = id;
            m_messages->post("Finished", QString("Run %1 is in the list.").arg(id),
                             {{"Show it", [this, id] { m_sidebar->selectRuns({id}); }}});
        }
    });
}

void MainWindow::announceFailure(const Error& error)
{
    if (error.code() == ErrorCode::Uninstalled) {
        const JobQueue::Entry& job = m_jobs.current();
        m_remoteActions->offerInstall(error, job.order.target, [this, job] {
            startJob(job.order.request, job.order.target, job.isExample);
        });
        return;
    }
    const bool isAwaitedJob = m_awaitsResult && m_jobs.isIdle();
    showProblem(isAwaitedJob
                    ? error
                    : Error(error.code(),
                            QString("The job '%1' failed. %2").arg(m_jobs.current().title, error.message()),
                            error.advice()));
    m_isProblemKept = !isAwaitedJob;
}

void MainWindow::showProblem(const Error& error)
{
    m_isProblemKept = false;
    m_problem->showError(error);
    m_askDoctor->setVisible(error.isAboutCuda());
    m_askDoctor->disconnect(this);
    connect(m_askDoctor, &QAbstractButton::clicked, this, [this, error] { diagnose(error); });
}

void MainWindow::clearProblem()
{
    if (m_isProblemKept)
        return;
    if (!m_problem->isHidden() && !m_jobs.isRunning())
        m_status->setText("Ready");
    m_problem->hide();
}

void MainWindow::refreshTitle()
{
    setWindowTitle(m_project.title().replace("[*]", "[*][*]") + "[*] — Warpbench");
    setWindowModified(m_project.isUnsaved());
}

void MainWindow::refreshState()
{
    m_projectActions->setEnabled(m_jobs.isIdle() && !m_project.isBusy());
    for (Page* page : m_pageStack->pages())
        page->setBusy(m_jobs.isRunning());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    QSettings().setValue(geometryKey, saveGeometry());
    QSettings().setValue(pageKey, m_pageStack->pages()[m_pageStack->lastPage()]->title());
    event->setAccepted(m_jobs.isIdle() && m_project.isIdle() && (m_mayDropUnsaved || !m_project.isUnsaved()));
    const auto closeWhenRead = [this] { m_project.reload([this] { close(); }); };
    if (!m_jobs.isIdle()) {
        ask(this,
            m_jobs.waiting().isEmpty()
                ? "A job is running, and would leave no run. Cancel it and quit?"
                : "Jobs are running and waiting, and would leave no runs. Cancel them and quit?",
            QMessageBox::Yes, [this, closeWhenRead](int answer) {
                if (answer != QMessageBox::Yes)
                    return;
                m_jobs.cancelAll();
                if (m_jobs.isRunning())
                    connect(&m_jobs.worker(), &WorkerProcess::ended, this, closeWhenRead,
                            Qt::SingleShotConnection);
                else
                    closeWhenRead();
            });
    } else if (!m_project.isIdle()) {
        closeWhenRead();
    } else if (!event->isAccepted()) {
        m_projectActions->leave([this] {
            m_mayDropUnsaved = true;
            close();
        });
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!droppedFiles(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    openFiles(takeDroppedFiles(*event));
}

} // namespace warpbench::ui
