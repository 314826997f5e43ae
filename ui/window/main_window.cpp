#include "ui/window/main_window.h"

#include "core/base/version.h"
#include "core/kinds/kinds.h"
#include "core/kinds/report_order.h"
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

/// Its command, cut down to what tells one job from another.
QString titleOf(const Request& request)
{
    constexpr qsizetype maxLetters = 80;
    Run run;
    run.request = request;
    QStringList words;
    for (const QString& word : repetitionOf(run).arguments)
        words << word.section('/', -1);
    words.removeAll("--summary");
    return elided(words.join(' '), maxLetters);
}

} // namespace

MainWindow::MainWindow(const QString& workerProgram, QWidget* parent)
    : QMainWindow(parent),
      m_appearance(new Appearance(this)),
      m_jobs(workerProgram),
      m_viewTask([this](const Error& error) { showFailedView(error); }),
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
      m_otherView(new QWidget),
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
    m_stack->addWidget(m_otherView);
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
    connect(worker, &WorkerProcess::failed, this, &MainWindow::announceFailure);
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
        if (id == std::exchange(m_announcedRun, 0))
            m_messages->hide();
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
        showAgain(); // A view reads the file that it was made from.
    });

    connect(&m_project, &OpenProject::busyChanged, this, &MainWindow::refreshState);
    connect(&m_project, &OpenProject::failed, this, &MainWindow::showProblem);
    connect(&m_project, &OpenProject::failed, m_projectActions, &ProjectActions::offerRecovery);
    connect(&m_project, &OpenProject::changed, this, &MainWindow::refreshProject);
    connect(&m_project, &OpenProject::replaced, this, [this] {
        m_shownRuns.clear();
        m_isProblemKept = false;
        m_messages->hide();
        m_sidebar->clearSearch();
        refreshProject();
        showNewestRun();
        m_projectActions->offerRecovery();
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
    if (m_projectActions->mentionIfReadOnly())
        return;
    clearProblem();
    m_awaitsResult = true;
    if (!isExample)
        m_project.protect();
    m_jobs.add({{request, m_project.path()}, titleOf(request), isExample});
}

/// The run takes the page only from a user who is waiting for it.
void MainWindow::announceRun(qint64 id)
{
    if (!m_jobs.current().isExample)
        m_project.markChanged();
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
    const bool isPlainWhich = m_awaitsResult && m_jobs.isIdle();
    showProblem(isPlainWhich
                    ? error
                    : Error(error.code(),
                            QString("The job '%1' failed. %2").arg(m_jobs.current().title, error.message()),
                            error.advice()));
    m_isProblemKept = !isPlainWhich;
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
                             showView(page, {run});
                         } catch (const Error& error) {
                             showFailedView(error);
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

void MainWindow::showComparison(const Sides& sides)
{
    m_sidebar->selectRuns(sides.earlier + sides.later);
    clearProblem();
    m_awaitsResult = false;
    m_viewTask.start(
        [order = ReportOrder{{m_project.path(), sides.later}, {m_project.path(), sides.earlier}, {}}](
            const std::stop_token& /*stop*/) { return order.comparison(); },
        [this, sides](const Comparison& comparison) {
            auto* swap = new QPushButton("Swap");
            swap->setToolTip("Take the other side as before");
            connect(swap, &QPushButton::clicked, this,
                    [this, sides] { showComparison({sides.later, sides.earlier}); });
            QList<Run> runs;
            for (const DigestedRun& one : comparison.before + comparison.after)
                runs << one.run;
            showView(keep(makeRunView(describe(comparison), {swap})), runs, sides);
        });
}

/// What was on show would pass for what could not be shown.
void MainWindow::showFailedView(const Error& error)
{
    showView(keep(new QWidget), {});
    showProblem(error);
}

void MainWindow::showAgain()
{
    if (m_shownSides)
        showComparison(*m_shownSides);
    else if (!m_shownRuns.isEmpty())
        showRun(m_shownRuns.front().id);
}

/// Takes a view that is no page's, in place of the last such.
QWidget* MainWindow::keep(QWidget* view)
{
    m_stack->setCurrentIndex(m_stack->addWidget(view));
    m_stack->removeWidget(m_otherView);
    std::exchange(m_otherView, view)->deleteLater();
    return view;
}

void MainWindow::showView(QWidget* view, const QList<Run>& runs, const std::optional<Sides>& sides)
{
    constexpr qsizetype maxNoteLetters = 400;
    m_stack->setCurrentWidget(view);
    if (view != m_otherView)
        m_lastPage = m_stack->currentIndex();
    m_shownRuns = runs;
    m_shownSides = sides;
    m_runActions->setComparison(sides);
    if (runs.isEmpty() || runs.back().note.isEmpty())
        m_note->hide();
    else
        m_note->showMessage(Banner::Severity::Note, elided(runs.back().note.simplified(), maxNoteLetters),
                            QString("On run %1").arg(runs.back().id));
}

void MainWindow::showProblem(const Error& error)
{
    m_isProblemKept = false;
    m_problem->showError(error);
    m_askDoctor->setVisible(error.isAboutCuda());
    m_askDoctor->disconnect(this);
    connect(m_askDoctor, &QAbstractButton::clicked, this, [this, error] { m_doctorPage->diagnose(error); });
}

void MainWindow::clearProblem()
{
    if (m_isProblemKept)
        return;
    if (!m_problem->isHidden() && !m_jobs.isRunning())
        m_status->setText("Ready");
    m_problem->hide();
}

/// A run on show may have been renamed or deleted, here or by another program.
void MainWindow::refreshProject()
{
    setWindowTitle(m_project.title().replace("[*]", "[*][*]") + "[*] — Warpbench");
    setWindowModified(m_project.isUnsaved());
    m_sidebar->setRuns(m_project.runs());
    for (const Run& shown : QList(m_shownRuns)) {
        const auto run = std::ranges::find(m_project.runs(), shown.id, &Run::id);
        if (run == m_project.runs().end()) {
            m_sidebar->selectPage(m_lastPage);
            return;
        }
        if (run->name != shown.name || run->note != shown.note)
            showAgain();
    }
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
