#include "ui/window/main_window.h"

#include "core/base/version.h"
#include "core/project/project.h"
#include "core/report/plain_text.h"
#include "core/trace/exchange/import.h"
#include "core/trace/settings.h"
#include "ui/align/align_page.h"
#include "ui/bench/bench_page.h"
#include "ui/devices/devices_page.h"
#include "ui/devices/gpu_watcher.h"
#include "ui/doctor/doctor_page.h"
#include "ui/health/health_page.h"
#include "ui/report/run_view.h"
#include "ui/trace/trace_page.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/layouts.h"
#include "ui/widgets/question.h"
#include "ui/widgets/theme.h"
#include "ui/window/appearance.h"
#include "ui/window/job_status_bar.h"
#include "ui/window/message_bar.h"
#include "ui/window/project_actions.h"
#include "ui/window/run_actions.h"
#include "ui/window/sidebar.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QPushButton>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>

namespace warpbench::ui {
namespace {

constexpr const char* geometryKey = "windowGeometry";

} // namespace

MainWindow::MainWindow(const QString& workerProgram, QWidget* parent)
    : QMainWindow(parent),
      m_appearance(new Appearance(this)),
      m_jobs(workerProgram),
      m_viewTask([this](const Error& error) { showProblem(error); }),
      m_sidebar(new Sidebar),
      m_problem(new Banner),
      m_messages(new MessageBar),
      m_note(new Banner),
      m_stack(new QStackedWidget),
      m_status(new JobStatusBar(m_jobs)),
      m_watcher(new GpuWatcher(workerProgram, this)),
      m_alignPage(new AlignPage),
      m_tracePage(new TracePage),
      m_doctorPage(new DoctorPage),
      m_comparison(new QWidget),
      m_askDoctor(m_problem->addButton("Ask the doctor")),
      m_projectActions(new ProjectActions(this, m_project, *m_messages)),
      m_runActions(new RunActions(this, m_project, *m_sidebar, *m_messages, workerProgram + "-gui"))
{
    setAcceptDrops(true);
    buildBody();
    buildMenus();
    connectJobs();
    connectProject();
    addPage(m_alignPage);
    addPage(new DevicesPage(m_watcher));
    addPage(new BenchPage(m_watcher));
    addPage(new HealthPage(m_watcher));
    addPage(m_tracePage);
    addPage(m_doctorPage);
    m_stack->addWidget(m_comparison);
    refreshProject();
    m_sidebar->selectPage(0);
    if (!restoreGeometry(QSettings().value(geometryKey).toByteArray()))
        resize(QSize(1360, 860).boundedTo(screen()->availableSize()));
}

void MainWindow::buildBody()
{
    m_problem->setObjectName("problem");
    m_note->setObjectName("note");
    auto* content = new QVBoxLayout;
    content->setContentsMargins(spacing::wide, spacing::wide, spacing::wide, spacing::normal);
    content->setSpacing(spacing::normal);
    content->addWidget(m_problem);
    content->addWidget(m_messages);
    content->addWidget(m_note);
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
    QMenu* file = menuBar()->addMenu("&File");
    m_projectActions->addTo(*file);
    file->addSeparator();
    file->addAction("&Quit", QKeySequence::Quit, this, &QWidget::close);

    QMenu* runs = menuBar()->addMenu("&Runs");
    m_runActions->addTo(*runs);
    runs->addSeparator();
    runs->addAction("&Search", Qt::CTRL | Qt::Key_K, m_sidebar, &Sidebar::startSearch);

    m_appearance->addChoicesTo(*menuBar()->addMenu("&Appearance"));
    menuBar()->addMenu("&Help")->addAction("&About Warpbench", this, [this] {
        QMessageBox::about(
            this, "About Warpbench",
            QString("Warpbench %1, a GPU workbench.\n\nFree software under the GNU GPL, version 3 or "
                    "later. Built with Qt, QCustomPlot and CUDA.")
                .arg(programVersion()));
    });
}

void MainWindow::connectJobs()
{
    const WorkerProcess* worker = &m_jobs.worker();
    connect(&m_jobs, &JobQueue::changed, this, &MainWindow::refreshState);
    connect(worker, &WorkerProcess::updated, this, [this](const QJsonObject& content) {
        pageFor(m_jobs.current().order.request.kind)->showUpdate(content);
    });
    connect(worker, &WorkerProcess::failed, this, &MainWindow::showProblem);
    connect(worker, &WorkerProcess::failed, m_projectActions, &ProjectActions::offerRecovery);
    connect(worker, &WorkerProcess::finished, this, &MainWindow::announceRun);
    connect(m_runActions, &RunActions::jobRequested, this,
            [this](const Request& request) { startJob(request, false); });
}

void MainWindow::connectProject()
{
    connect(m_sidebar, &Sidebar::pageSelected, this, &MainWindow::showPage);
    connect(m_sidebar, &Sidebar::runSelected, this, [this](qint64 id) {
        clearProblem();
        showRun(id);
    });
    connect(m_runActions, &RunActions::comparisonRequested, this, &MainWindow::showComparison);
    connect(m_runActions, &RunActions::statusChanged, m_status, &JobStatusBar::setText);
    connect(m_runActions, &RunActions::failed, this, &MainWindow::showProblem);
    connect(m_tracePage, &TracePage::projectChosen, this, [this](const QString& path) { openFiles({path}); });
    connect(m_projectActions, &ProjectActions::recovered, this, &MainWindow::showNewestRun);
    connect(m_projectActions, &ProjectActions::saved, this, [this] {
        m_status->setText("Saved. New runs are added to this file as they finish.");
        m_messages->hide();
        m_sidebar->selectRuns({m_shownRun.id}); // Its view still reads the old file.
    });

    connect(&m_project, &OpenProject::busyChanged, this, &MainWindow::refreshState);
    connect(&m_project, &OpenProject::failed, this, &MainWindow::showProblem);
    connect(&m_project, &OpenProject::failed, m_projectActions, &ProjectActions::offerRecovery);
    connect(&m_project, &OpenProject::changed, this, &MainWindow::refreshProject);
    connect(&m_project, &OpenProject::replaced, this, [this] {
        m_shownRun = {};
        m_messages->hide();
        refreshProject();
        showNewestRun();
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
    connect(page, &Page::finishRequested, &m_jobs.worker(), &WorkerProcess::finish);
    connect(page, &Page::failed, this, &MainWindow::showProblem);
}

Page* MainWindow::pageFor(const QString& jobKind) const
{
    const auto page = std::ranges::find(m_pages, jobKind, &Page::jobKind);
    if (page == m_pages.end())
        throw Error(ErrorCode::BadInput,
                    QString("This version of Warpbench cannot show '%1' runs.").arg(jobKind));
    return *page;
}

void MainWindow::greet(bool isEmptyHanded)
{
    if (isEmptyHanded)
        m_projectActions->greet();
    else
        m_projectActions->offerRecovery();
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
    else if (trace::isImportable(path))
        m_tracePage->importFile(path);
    else
        m_alignPage->addFiles(paths);
}

void MainWindow::runExample()
{
    m_alignPage->runExample();
}

void MainWindow::startJob(const Request& request, bool isExample)
{
    if (m_project.isBusy()) {
        showProblem({ErrorCode::Failed, "A job can be started once the project has been opened or saved."});
        return;
    }
    m_problem->hide();
    m_awaitsResult = true;
    if (!isExample)
        m_project.markWorthKeeping();
    m_jobs.add({{request, m_project.path()},
                pageFor(request.kind)->title() + QTime::currentTime().toString(", 'added at' HH:mm:ss")});
}

/// The run takes the page only from a user who is waiting for it.
void MainWindow::announceRun(qint64 id)
{
    m_project.reload([this, id, isLast = m_jobs.isIdle()] {
        if (isLast && m_awaitsResult && m_problem->isHidden())
            m_sidebar->selectRuns({id});
        else if (isLast)
            m_messages->post("Finished", QString("Run %1 is in the list.").arg(id),
                             {{"Show it", [this, id] { m_sidebar->selectRuns({id}); }}});
    });
}

void MainWindow::showPage(int index)
{
    clearProblem();
    m_viewTask.cancel();
    m_pages[index]->showStart();
    showView(m_pages[index], {});
    // A job's own page shows how it is going.
    m_awaitsResult = m_jobs.isRunning() && m_pages[index]->jobKind() == m_jobs.current().order.request.kind;
}

void MainWindow::showRun(qint64 id)
{
    m_awaitsResult = false;
    m_viewTask.start([path = m_project.path(),
                      id](const std::stop_token& /*stop*/) { return Project::open(path).run(id); },
                     [this](const Run& run) {
                         try {
                             Page* page = pageFor(run.request.kind);
                             page->showRun(m_project.path(), run);
                             showView(page, run);
                         } catch (const Error& error) {
                             showProblem(error);
                         }
                     });
}

void MainWindow::showNewestRun()
{
    if (m_project.runs().isEmpty())
        m_sidebar->selectPage(m_lastPage);
    else
        m_sidebar->selectRuns({m_project.runs().back().id});
}

void MainWindow::showComparison(const QList<qint64>& earlier, const QList<qint64>& later)
{
    clearProblem();
    m_awaitsResult = false;
    // Saving the project moves it.
    const auto order = [=, this] {
        return ReportOrder{{m_project.path(), later}, {m_project.path(), earlier}, {}};
    };
    m_viewTask.start(
        [order = order()](const std::stop_token& /*stop*/) { return describe(order.comparison()); },
        [=, this](const Description& description) {
            auto* swap = new QPushButton("Swap");
            auto* report = new QPushButton("Report this…");
            swap->setToolTip("Take the other side as before");
            connect(swap, &QPushButton::clicked, this, [=, this] { showComparison(later, earlier); });
            connect(report, &QPushButton::clicked, this,
                    [this, order, title = description.title] { m_runActions->report(order(), title); });
            QWidget* view = makeRunView(description, {swap, report});
            m_stack->addWidget(view);
            showView(view, {});
            m_stack->removeWidget(m_comparison);
            std::exchange(m_comparison, view)->deleteLater();
        });
}

void MainWindow::showView(QWidget* view, const Run& run)
{
    constexpr qsizetype maxNoteLetters = 400;
    m_stack->setCurrentWidget(view);
    if (m_stack->currentIndex() < m_pages.size())
        m_lastPage = m_stack->currentIndex();
    m_shownRun = run;
    if (run.note.isEmpty())
        m_note->hide();
    else
        m_note->showMessage(Banner::Severity::Note, elided(run.note.simplified(), maxNoteLetters));
}

void MainWindow::showProblem(const Error& error)
{
    m_problem->showError(error);
    m_askDoctor->setVisible(error.isAboutCuda());
    m_askDoctor->disconnect(this);
    connect(m_askDoctor, &QAbstractButton::clicked, this, [this, error] { m_doctorPage->diagnose(error); });
}

void MainWindow::clearProblem()
{
    if (!m_problem->isHidden() && !m_jobs.isRunning())
        m_status->setText("Ready");
    m_problem->hide();
}

/// The run on show may have been renamed or deleted, here or by another program.
void MainWindow::refreshProject()
{
    setWindowTitle(m_project.title().replace("[*]", "[*][*]") + "[*] — Warpbench");
    setWindowModified(m_project.isUnsaved());
    m_sidebar->setRuns(m_project.runs());
    if (m_shownRun.id == 0)
        return;
    const auto run = std::ranges::find(m_project.runs(), m_shownRun.id, &Run::id);
    if (run == m_project.runs().end())
        m_sidebar->selectPage(m_lastPage);
    else if (run->name != m_shownRun.name || run->note != m_shownRun.note)
        showRun(run->id);
}

void MainWindow::refreshState()
{
    m_projectActions->setEnabled(m_jobs.isIdle() && !m_project.isBusy());
    for (Page* page : m_pages)
        page->setBusy(m_jobs.isRunning());
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    QSettings().setValue(geometryKey, saveGeometry());
    event->setAccepted(m_jobs.isIdle() && m_project.isIdle() && (m_mayDropUnsaved || !m_project.isUnsaved()));
    const auto closeWhenRead = [this] { m_project.reload([this] { close(); }); };
    if (!m_jobs.isIdle()) {
        ask(this,
            m_jobs.waiting().isEmpty() ? "A job is running. Stop it and quit?"
                                       : "Jobs are running and waiting. Stop them all and quit?",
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
