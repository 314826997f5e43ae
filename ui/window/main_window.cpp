#include "ui/window/main_window.h"

#include "core/base/version.h"
#include "core/project/project.h"
#include "core/trace/exchange/import.h"
#include "core/trace/settings.h"
#include "ui/align/align_page.h"
#include "ui/bench/bench_page.h"
#include "ui/devices/devices_page.h"
#include "ui/devices/gpu_watcher.h"
#include "ui/doctor/doctor_page.h"
#include "ui/health/health_page.h"
#include "ui/trace/trace_page.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/theme.h"
#include "ui/window/appearance.h"
#include "ui/window/job_status_bar.h"
#include "ui/window/sidebar.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QCloseEvent>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace warpbench::ui {
namespace {

constexpr const char* geometryKey = "windowGeometry";
constexpr const char* projectFilter = "Warpbench projects (*.wbproj)";

bool isTraceFile(const QString& path)
{
    return path.endsWith(trace::fileSuffix, Qt::CaseInsensitive);
}

void ask(QWidget* parent, const QString& question, QMessageBox::StandardButtons buttons,
         const std::function<void(int)>& answered)
{
    auto* box =
        new QMessageBox(QMessageBox::NoIcon, "Warpbench", question, buttons | QMessageBox::Cancel, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box, &QDialog::finished, parent, answered, Qt::QueuedConnection);
    box->open();
}

} // namespace

MainWindow::MainWindow(const QString& workerProgram, QWidget* parent)
    : QMainWindow(parent),
      m_appearance(new Appearance(this)),
      m_worker(workerProgram),
      m_sidebar(new Sidebar),
      m_banner(new Banner),
      m_stack(new QStackedWidget),
      m_status(new JobStatusBar(m_worker)),
      m_watcher(new GpuWatcher(workerProgram, this)),
      m_alignPage(new AlignPage),
      m_tracePage(new TracePage),
      m_doctorPage(new DoctorPage),
      m_askDoctor(m_banner->addButton("Ask the doctor"))
{
    setAcceptDrops(true);
    buildBody();
    buildMenus();
    connectParts();
    addPage(m_alignPage);
    addPage(new DevicesPage(m_watcher));
    addPage(new BenchPage(m_watcher));
    addPage(new HealthPage(m_watcher));
    addPage(m_tracePage);
    addPage(m_doctorPage);
    showProject(0);
    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1360, 860).boundedTo(screen()->availableSize()));
}

void MainWindow::buildBody()
{
    m_banner->setObjectName("problem");
    auto* content = new QVBoxLayout;
    content->setContentsMargins(spacing::wide, spacing::wide, spacing::wide, spacing::normal);
    content->setSpacing(spacing::normal);
    content->addWidget(m_banner);
    content->addWidget(m_stack, 1);

    setCentralWidget(new QWidget);
    auto* body = new QHBoxLayout(centralWidget());
    body->setContentsMargins({});
    body->setSpacing(0);
    body->addWidget(m_sidebar);
    body->addLayout(content, 1);
    setStatusBar(m_status);
}

void MainWindow::buildMenus()
{
    const auto chooseProject = [this] {
        askForFiles(this, "Open a project", {"Warpbench projects and traces (*.wbproj *.wbtrace)"}, false,
                    [this](const QStringList& paths) { openProject(paths.front()); });
    };
    QMenu* file = menuBar()->addMenu("&File");
    m_projectActions << file->addAction("&New project", QKeySequence::New, this,
                                        [this] { leaveProject([this] { m_project.startUntitled(); }); })
                     << file->addAction("&Open project…", QKeySequence::Open, this, chooseProject)
                     << file->addAction("&Save project as…", QKeySequence::Save, this,
                                        [this] { saveAs([] {}); });
    file->addSeparator();
    file->addAction("&Quit", QKeySequence::Quit, this, &QWidget::close);

    m_appearance->addChoicesTo(*menuBar()->addMenu("&Appearance"));
    menuBar()->addMenu("&Help")->addAction("&About Warpbench", this, [this] {
        QMessageBox::about(
            this, "About Warpbench",
            QString("Warpbench %1, a GPU workbench.\n\nFree software under the GNU GPL, version 3 or "
                    "later. Built with Qt, QCustomPlot and CUDA.")
                .arg(programVersion()));
    });
}

void MainWindow::connectParts()
{
    connect(m_sidebar, &Sidebar::pageSelected, this, &MainWindow::showPage);
    connect(m_sidebar, &Sidebar::runSelected, this, [this](qint64 id) {
        clearProblem();
        m_project.loadRun(id, [this](const Run& run) { showRun(run); });
    });

    connect(&m_worker, &WorkerProcess::ended, this, [this] {
        m_isJobRunning = false;
        refreshState();
    });
    connect(&m_worker, &WorkerProcess::updated, this,
            [this](const QJsonObject& content) { pageFor(m_jobKind)->showUpdate(content); });
    connect(&m_worker, &WorkerProcess::failed, this, &MainWindow::showProblem);
    connect(&m_worker, &WorkerProcess::finished, this, [this](qint64 runId) {
        setWindowModified(m_project.isUntitled() && (isWindowModified() || !m_isJobAnExample));
        m_project.reload(runId);
    });

    connect(m_tracePage, &TracePage::projectChosen, this, &MainWindow::openProject);
    connect(&m_project, &OpenProject::busyChanged, this, &MainWindow::refreshState);
    connect(&m_project, &OpenProject::failed, this, &MainWindow::showProblem);
    connect(&m_project, &OpenProject::changed, this, &MainWindow::showProject);
    connect(&m_project, &OpenProject::saved, this, [this] {
        showProject(m_shownRun);
        m_status->setText("Saved. New runs are added to this file as they finish.");
        m_afterSaving();
    });
}

void MainWindow::addPage(Page* page)
{
    const int index = m_stack->addWidget(page);
    m_pages << page;
    m_sidebar->addPage(page->title());
    connect(page, &Page::jobRequested, this, &MainWindow::startJob);
    connect(page, &Page::doctorRequested, m_doctorPage, &DoctorPage::diagnose);
    connect(page, &Page::startRequested, this, [this, index] { m_sidebar->selectPage(index); });
    connect(page, &Page::finishRequested, &m_worker, &WorkerProcess::finish);
    connect(page, &Page::failed, this, &MainWindow::showProblem);
}

void MainWindow::openFiles(const QStringList& paths)
{
    if (paths.isEmpty())
        return;
    const QString& path = paths.front();
    const bool isProject =
        Project::isAt(path) || path.endsWith(".wbproj", Qt::CaseInsensitive) || isTraceFile(path);
    if (!isProject && !trace::isImportable(path))
        m_alignPage->addFiles(paths);
    else if (isBusy())
        showProblem({ErrorCode::Failed, "Another project or trace can be opened once the job has ended."});
    else if (isProject)
        openProject(path);
    else
        m_tracePage->importFile(path);
}

void MainWindow::openProject(const QString& path)
{
    leaveProject([this, path] {
        if (isTraceFile(path))
            m_project.openCopy(path);
        else
            m_project.open(path);
    });
}

void MainWindow::runExample()
{
    m_alignPage->runExample();
}

void MainWindow::startJob(const Request& request, bool isExample)
{
    if (isBusy())
        return;
    m_banner->hide();
    m_isJobRunning = true;
    m_isJobAnExample = isExample;
    m_jobKind = request.kind;
    refreshState();
    m_worker.start({request, m_project.path()});
}

void MainWindow::showPage(int index)
{
    clearProblem();
    m_project.forgetRun();
    m_shownRun = 0;
    m_pages[index]->showStart();
    m_stack->setCurrentIndex(index);
}

Page* MainWindow::pageFor(const QString& jobKind) const
{
    const auto page = std::ranges::find(m_pages, jobKind, &Page::jobKind);
    if (page == m_pages.end())
        throw Error(ErrorCode::BadInput,
                    QString("This version of Warpbench cannot show '%1' runs.").arg(jobKind));
    return *page;
}

void MainWindow::showRun(const Run& run)
{
    try {
        Page* page = pageFor(run.request.kind);
        page->showRun(m_project.path(), run);
        m_stack->setCurrentWidget(page);
        m_shownRun = run.id;
    } catch (const Error& error) {
        showProblem(error);
    }
}

void MainWindow::showProject(qint64 runToShow)
{
    setWindowTitle(m_project.title().replace("[*]", "[*][*]") + "[*] — Warpbench");
    if (std::exchange(m_shownPath, m_project.path()) != m_project.path())
        setWindowModified(false);
    m_sidebar->setRuns(m_project.runs());
    if (runToShow > 0)
        m_sidebar->selectRun(runToShow);
    else
        m_sidebar->selectPage(m_stack->currentIndex());
}

void MainWindow::showProblem(const Error& error)
{
    m_banner->showError(error);
    m_askDoctor->setVisible(error.isAboutCuda());
    m_askDoctor->disconnect(this);
    connect(m_askDoctor, &QAbstractButton::clicked, this, [this, error] { m_doctorPage->diagnose(error); });
}

void MainWindow::clearProblem()
{
    if (!m_banner->isHidden() && !m_isJobRunning)
        m_status->setText("Ready");
    m_banner->hide();
}

void MainWindow::refreshState()
{
    for (QAction* action : m_projectActions)
        action->setEnabled(!isBusy());
    for (Page* page : m_pages)
        page->setBusy(isBusy());
}

void MainWindow::saveAs(const std::function<void()>& then)
{
    askWhereToSave(this, "Save the project", {projectFilter}, m_project.title(),
                   [this, then](const QString& path) {
                       m_afterSaving = then;
                       m_project.saveAs(path);
                   });
}

void MainWindow::leaveProject(const std::function<void()>& then)
{
    if (!isWindowModified()) {
        then();
        return;
    }
    ask(this, "Save this project's runs?", QMessageBox::Save | QMessageBox::Discard,
        [this, then](int answer) {
            if (answer == QMessageBox::Save)
                saveAs(then);
            else if (answer == QMessageBox::Discard)
                then();
        });
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    QSettings().setValue(geometryKey, saveGeometry());
    event->setAccepted(!m_isJobRunning && !isWindowModified());
    if (m_isJobRunning) {
        ask(this, "A job is running. Stop it and quit?", QMessageBox::Yes, [this](int answer) {
            if (answer != QMessageBox::Yes)
                return;
            if (m_isJobRunning)
                connect(&m_worker, &WorkerProcess::ended, this, &QWidget::close,
                        static_cast<Qt::ConnectionType>(Qt::QueuedConnection | Qt::SingleShotConnection));
            else
                close();
            m_worker.cancel();
        });
    } else if (isWindowModified()) {
        leaveProject([this] {
            setWindowModified(false);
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
