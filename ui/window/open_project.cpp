#include "ui/window/open_project.h"

#include "core/project/project.h"

namespace warpbench::ui {

OpenProject::OpenProject(QObject* parent)
    : QObject(parent),
      m_task([this](const Error& error) {
          emit busyChanged();
          emit failed(error);
      }),
      m_runTask([this](const Error& error) { emit failed(error); })
{
    startUntitled();
}

QString OpenProject::title() const
{
    return m_isUntitled ? "Untitled project" : QFileInfo(m_path).completeBaseName();
}

QString OpenProject::nextUntitledPath()
{
    return QDir(m_scratch.path()).absoluteFilePath(QString("untitled-%1.wbproj").arg(++m_untitledCount));
}

void OpenProject::startUntitled()
{
    m_path = nextUntitledPath();
    m_isUntitled = true;
    m_runs.clear();
    emit changed(0);
}

void OpenProject::open(const QString& path)
{
    load(path, [] {}, [this] { emit changed(newestRun()); });
}

void OpenProject::openCopy(const QString& path)
{
    const QString copy = nextUntitledPath();
    load(
        copy, [path, copy] { Project::open(path).saveCopy(copy); },
        [this] {
            m_isUntitled = true;
            emit changed(newestRun());
        });
}

void OpenProject::saveAs(const QString& path)
{
    const auto copy = [path, from = m_path, isUntitled = m_isUntitled] {
        if (QFileInfo(path) != QFileInfo(from))
            (isUntitled ? Project::openOrCreate(from) : Project::open(from)).saveCopy(path);
    };
    load(path, copy, [this] { emit saved(); });
}

void OpenProject::reload(qint64 runToShow)
{
    load(m_path, [] {}, [this, runToShow] { emit changed(runToShow); });
}

void OpenProject::loadRun(qint64 id, const std::function<void(const Run&)>& loaded)
{
    m_runTask.start(
        [path = m_path, id](const std::stop_token& /*stop*/) { return Project::open(path).run(id); }, loaded);
}

void OpenProject::load(const QString& path, const std::function<void()>& prepare,
                       const std::function<void()>& done)
{
    const auto work = [path, prepare](const std::stop_token& /*stop*/) {
        prepare();
        return Project::open(path).runs();
    };
    m_task.start(work, [this, path, done](QList<Run> runs) {
        m_isUntitled = m_isUntitled && path == m_path;
        m_path = QFileInfo(path).absoluteFilePath();
        m_runs = std::move(runs);
        emit busyChanged();
        done();
    });
    emit busyChanged();
}

} // namespace warpbench::ui
