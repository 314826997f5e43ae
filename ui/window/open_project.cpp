#include "ui/window/open_project.h"

#include "core/base/file_names.h"
#include "core/base/output_file.h"
#include "core/output/destination.h"
#include "core/project/recovery.h"

#include <QFileInfo>

namespace warpbench::ui {
namespace {

using Contents = std::tuple<QString, QList<Run>, QList<remote::Submission>>;

/// Polled, because a file system's own notices do not come from other machines.
QString stampOf(const QString& path)
{
    const QFileInfo file(path);
    return QString("%1 %2").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch());
}

void copyProject(const QString& from, const QString& to)
{
    if (QFile resource(from); from.startsWith(":/") && resource.open(QIODevice::ReadOnly)) {
        writeFile(to, resource.readAll());
    } else {
        Project::open(from).saveCopy(to);
    }
}

} // namespace

OpenProject::OpenProject(QObject* parent)
    : QObject(parent), m_task([this](const Error& error) {
          m_steps.removeFirst();
          m_stamp = stampOf(m_path); // Once is enough to say that it cannot be read.
          startNextStep();
          emit failed(error);
      })
{
    constexpr int pollMs = 500;
    connect(&m_poll, &QTimer::timeout, this, [this] {
        if (m_steps.isEmpty() && stampOf(m_path) != m_stamp)
            reload([] {});
    });
    m_poll.start(pollMs);
    startUntitled();
}

QString OpenProject::title() const
{
    return isUntitled() ? m_untitledName : QFileInfo(m_path).completeBaseName();
}

void OpenProject::markChanged()
{
    m_hasChanges = true;
    protect();
}

bool OpenProject::isReadOnly() const
{
    return QFile::exists(m_path) &&
           !(QFileInfo(m_path).isWritable() && QFileInfo(QFileInfo(m_path).path()).isWritable());
}

void OpenProject::protect()
{
    if (m_untitled)
        m_untitled->markWorthKeeping();
}

bool OpenProject::isBusy() const
{
    return std::ranges::any_of(m_steps, [](const Step& step) { return !step.pathAfter.isEmpty(); });
}

void OpenProject::becomeAnother(std::shared_ptr<UntitledFile> untitled, const QString& title)
{
    m_untitled = std::move(untitled);
    m_untitledName = title;
    m_hasChanges = false;
    m_deletions.clear();
    emit replaced();
}

void OpenProject::startUntitled()
{
    const auto file = std::make_shared<UntitledFile>();
    const Done become = [this, file] { becomeAnother(file, "Untitled project"); };
    if (!m_steps.isEmpty()) {
        enqueue({[] {}, file->path(), become});
        return;
    }
    m_path = file->path();
    m_stamp = stampOf(m_path);
    m_runs.clear();
    m_submissions.clear();
    become();
}

void OpenProject::open(const QString& path, const Done& done)
{
    enqueue({[path] { Project::open(path); }, path,
             [this, done] {
                 becomeAnother(nullptr, {});
                 done();
             }});
}

void OpenProject::openCopy(const QString& path, const QString& title)
{
    const auto file = std::make_shared<UntitledFile>();
    enqueue({[path, file] { copyProject(path, file->path()); }, file->path(),
             [this, file, title] { becomeAnother(file, title); }});
}

void OpenProject::saveAs(const QString& path, const Done& done)
{
    const auto copy = [path, from = m_path, isUntitled = isUntitled()] {
        if (isSameFile(path, from))
            return;
        const Project project = isUntitled ? Project::openOrCreate(from) : Project::open(from);
        Destination destination{path};
        for (const Run& run : project.runs())
            destination.protect(run);
        project.saveCopy(path, [&] { destination.require(Content::Project); });
    };
    enqueue({copy, path, [this, done] {
                 m_untitled.reset();
                 emit changed();
                 done();
             }});
}

void OpenProject::annotate(qint64 id, const QString& name, const QString& note)
{
    markChanged();
    enqueue({[=, path = m_path] { Project::open(path).annotate(id, name, note); }, {}, [] {}});
}

void OpenProject::copyRuns(const QList<qint64>& ids, const QString& target, const Done& done)
{
    const auto copy = [=, path = m_path] {
        Project::requireUsable(target);
        const Project project = Project::open(path);
        for (const qint64 id : ids)
            project.requireWhole(id);
        Project::openOrCreate(target).addRunsOf(project, ids);
    };
    enqueue({copy, {}, done});
}

void OpenProject::forget(const remote::Submission& submission)
{
    enqueue({[submission, path = m_path] { remote::forget(submission, path); }, {}, [] {}});
}

void OpenProject::recover(const QStringList& files, const Done& done)
{
    markChanged();
    enqueue({[files, path = m_path] { recoverInto(path, files); }, {}, done});
}

void OpenProject::deleteRuns(const QList<qint64>& ids, const Done& done)
{
    const Deletion deletion{ids, std::make_shared<UntitledFile>()};
    const auto setAside = [deletion, path = m_path] {
        Project::requireUsable(path);
        Project project = Project::open(path);
        Project::openOrCreate(deletion.file->path())
            .addRunsOf(project, deletion.ids, Project::Numbering::Kept);
        project.removeRuns(deletion.ids);
    };
    enqueue({setAside, {}, [this, deletion, done] {
                 m_deletions << deletion;
                 done();
             }});
}

void OpenProject::undoDeletion(const std::function<void(const QList<qint64>&)>& done)
{
    const Deletion deletion = m_deletions.back();
    const auto bringBack = [deletion, path = m_path] {
        Project::open(path).addRunsOf(Project::open(deletion.file->path()), deletion.ids,
                                      Project::Numbering::Kept);
    };
    enqueue({bringBack, m_path, [this, deletion, done] {
                 m_deletions.removeIf([&](const Deletion& other) { return other.file == deletion.file; });
                 done(deletion.ids);
             }});
}

void OpenProject::enqueue(const Step& step)
{
    m_steps << step;
    startNextStep();
}

void OpenProject::startNextStep()
{
    emit busyChanged();
    if (m_steps.isEmpty() || m_task.isRunning())
        return;
    const Step& step = m_steps.front();
    const QString path = step.pathAfter.isEmpty() ? m_path : QFileInfo(step.pathAfter).absoluteFilePath();
    const bool mayBeAbsent = isUntitled() || !step.pathAfter.isEmpty();
    m_task.start(
        [path, mayBeAbsent, work = step.work](const std::stop_token& /*stop*/) {
            work();
            const QString stamp = stampOf(path);
            if (mayBeAbsent && !QFile::exists(path))
                return Contents{stamp, {}, {}};
            const Project project = Project::open(path);
            return Contents{stamp, project.runs(), remote::Submission::allIn(project)};
        },
        [this, path](Contents found) {
            std::tie(m_stamp, m_runs, m_submissions) = std::move(found);
            const bool hasMoved = std::exchange(m_path, path) != path;
            const Done done = m_steps.takeFirst().done;
            if (!hasMoved)
                emit changed();
            done();
            startNextStep();
        });
}

} // namespace warpbench::ui
