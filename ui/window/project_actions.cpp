#include "ui/window/project_actions.h"

#include "core/project/recovery.h"
#include "core/trace/settings.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/file_dialogs.h"
#include "ui/widgets/question.h"
#include "ui/window/open_project.h"

#include <QDir>
#include <QMenu>
#include <QSettings>

namespace warpbench::ui {
namespace {

constexpr const char* recentKey = "recentProjects";
constexpr const char* greetedKey = "hasOfferedExample";

} // namespace

ProjectActions::ProjectActions(QWidget* window, OpenProject& project, MessageBar& messages)
    : QObject(window), m_window(window), m_project(project), m_messages(messages)
{
}

void ProjectActions::addTo(QMenu& menu)
{
    const auto choose = [this] {
        askForFiles(m_window, "Open a project, genomes, traces, a kernel or a log", {}, true,
                    [this](const QStringList& paths) { emit filesChosen(paths); });
    };
    m_actions << menu.addAction("&New project", QKeySequence::New, this, [this] {
        leave([this] { m_project.startUntitled(); });
    }) << menu.addAction("&Open…", QKeySequence::Open, this, choose);
    QMenu* recent = menu.addMenu("Open &recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
    m_actions << recent->menuAction()
              << menu.addAction("Open the &example project", this, &ProjectActions::openExample)
              << menu.addAction("&Save project as…", QKeySequence::Save, this, [this] { saveAs([] {}); });
}

void ProjectActions::setEnabled(bool isEnabled)
{
    m_isEnabled = isEnabled;
    for (QAction* action : m_actions)
        action->setEnabled(isEnabled);
}

void ProjectActions::open(const QString& path)
{
    leave([this, path] {
        if (path.endsWith(trace::fileSuffix, Qt::CaseInsensitive)) {
            m_project.openCopy(QFileInfo(path).absoluteFilePath(), QFileInfo(path).completeBaseName());
            return;
        }
        m_project.open(path, [this] {
            remember();
            mentionIfReadOnly();
        });
    });
}

bool ProjectActions::mentionIfReadOnly()
{
    const bool isReadOnly = m_project.isReadOnly();
    if (isReadOnly)
        m_messages.post("Read-only",
                        "Its runs can be viewed, compared and reported on. Changes and new runs need a copy.",
                        {{"Save a copy…", [this] { saveAs([] {}); }}});
    return isReadOnly;
}

void ProjectActions::openExample()
{
    if (m_isEnabled)
        leave([this] { m_project.openCopy(":/example.wbproj", "Example project"); });
}

void ProjectActions::saveAs(const std::function<void()>& then)
{
    askWhereToSave(m_window, "Save the project", {projectFilter}, m_project.title(),
                   [this, then](const QString& path) {
                       m_project.saveAs(path, [this, then] {
                           remember();
                           emit saved();
                           then();
                       });
                   });
}

void ProjectActions::leave(const std::function<void()>& then)
{
    if (!m_project.isUnsaved()) {
        then();
        return;
    }
    const bool hasJobs = !m_project.submissions().isEmpty();
    ask(m_window,
        hasJobs ? "Slurm has jobs that only this project can collect. Save it, or go back and cancel them."
                : "Save this project's runs?",
        hasJobs ? QMessageBox::Save : QMessageBox::Save | QMessageBox::Discard, [this, then](int answer) {
            if (answer == QMessageBox::Save)
                saveAs(then);
            else if (answer == QMessageBox::Discard)
                then();
        });
}

void ProjectActions::greet()
{
    if (const QStringList files = abandonedFiles(); !files.isEmpty()) {
        recover(files);
    } else if (!QSettings().value(greetedKey).toBool()) {
        QSettings().setValue(greetedKey, true);
        m_messages.postInPassing("New here?",
                                 "The example project has runs recorded on an H100, and needs no GPU.",
                                 {{"Open the example project", [this] { openExample(); }}});
    }
}

void ProjectActions::offerRecovery()
{
    const QStringList files = abandonedFiles();
    if (files.isEmpty())
        return;
    const auto askToDiscard = [this, files] {
        ask(m_window, "Discard those runs for good?", QMessageBox::Discard, [files](int answer) {
            if (answer == QMessageBox::Discard)
                discard(files);
        });
    };
    m_messages.post(
        "Unsaved runs", "A crash or a full disk left runs that are in no project.",
        {{"Add them to this project", [this, files] { recover(files); }}, {"Discard…", askToDiscard}});
}

void ProjectActions::recover(const QStringList& files)
{
    if (m_project.isBusy())
        return;
    m_project.recover(files, [this] {
        emit recovered();
        if (m_project.isUntitled())
            m_messages.post("Recovered", "These runs had not been saved when Warpbench last ran.",
                            {{"Save project as…", [this] { saveAs([] {}); }}});
    });
}

void ProjectActions::remember()
{
    constexpr qsizetype maxRecent = 10;
    QStringList paths = QStringList{m_project.path()} + QSettings().value(recentKey).toStringList();
    paths.removeDuplicates();
    QSettings().setValue(recentKey, paths.mid(0, maxRecent));
}

void ProjectActions::listRecent(QMenu& menu)
{
    menu.clear();
    for (const QString& path : QSettings().value(recentKey).toStringList())
        menu.addAction(QDir::toNativeSeparators(path).replace('&', "&&"), this, [this, path] { open(path); })
            ->setEnabled(QFile::exists(path));
    if (menu.isEmpty()) {
        menu.addAction("None yet")->setEnabled(false);
        return;
    }
    menu.addSeparator();
    menu.addAction("&Clear the list", this, [] { QSettings().remove(recentKey); });
}

} // namespace warpbench::ui
