#include "core/project/recovery.h"

#include "core/base/error.h"
#include "core/base/folders.h"
#include "core/base/shell.h"
#include "core/project/run_choice.h"

#include <QDir>
#include <QUuid>

namespace warpbench {
namespace {

constexpr const char* lockSuffix = ".lock";
constexpr const char* spareSuffix = ".spare"; // Marks a file that is not worth keeping.

/// The user's own folders, which are often on different disks. The last is in memory, and lasts until logout.
QStringList recoveryFolders()
{
    QStringList folders{dataFolder() + "/recovery"};
    if (const QString runtime = qEnvironmentVariable("XDG_RUNTIME_DIR"); !runtime.isEmpty())
        folders << runtime + "/warpbench/recovery";
    return folders;
}

QString freshName()
{
    return "warpbench-" + QUuid::createUuid().toString(QUuid::Id128).left(12) + ".wbproj";
}

/// The temporary folder is the last resort. Others can write there, so nothing is ever recovered from it
/// unasked.
QStringList freshPaths()
{
    QStringList paths;
    for (const QString& folder : recoveryFolders() + QStringList{QDir::tempPath()}) {
        if (QDir().mkpath(folder) && QFileInfo(folder).isWritable())
            paths << QDir(folder).absoluteFilePath(freshName());
    }
    return paths;
}

/// A lock is stale only if its process is gone, however old it is.
bool take(QLockFile& lock)
{
    lock.setStaleLockTime(0);
    return lock.tryLock();
}

void removeFile(const QString& path)
{
    for (const char* suffix : {"", Database::journalSuffix, spareSuffix})
        QFile::remove(path + suffix);
}

bool holdsRuns(const QString& path)
{
    try {
        const Project project = Project::open(path);
        return !project.runs().isEmpty() || !project.submissions().isEmpty();
    } catch (const Error&) {
        return true; // It is not for this check to throw it away.
    }
}

} // namespace

qint64 addOrRescue(const QString& path, const Run& run, const BlockSpool& spool)
{
    try {
        return Project::openOrCreate(path).addRun(run, spool);
    } catch (const Error& error) {
        for (const QString& refuge : freshPaths()) {
            QLockFile lock(refuge + lockSuffix);
            take(lock);
            try {
                Project project = Project::openOrCreate(refuge);
                QFile::setPermissions(refuge,
                                      QFile::ReadOwner | QFile::WriteOwner); // The folder may be shared.
                project.addRun(run, spool);
            } catch (const Error&) {
                removeFile(refuge);
                continue;
            }
            throw Error(
                error.code(), error.message(),
                QString("The run is safe in another file. This moves it into the project once that can "
                        "be written:\n%1")
                    .arg(commandLine({"warpbench", "runs", refuge, "1", "--copy-to", path, "--delete"})));
        }
        throw;
    }
}

UntitledFile::UntitledFile() : m_path(freshPaths().value(0, freshName())), m_lock(m_path + lockSuffix)
{
    take(m_lock);
    QFile(m_path + spareSuffix).open(QIODevice::WriteOnly);
}

UntitledFile::~UntitledFile()
{
    removeFile(m_path);
}

void UntitledFile::markWorthKeeping()
{
    QFile::remove(m_path + spareSuffix);
}

QStringList abandonedFiles()
{
    QStringList files;
    for (const QString& folder : recoveryFolders()) {
        for (const QFileInfo& file :
             QDir(folder).entryInfoList({"*.wbproj*"}, QDir::Files, QDir::Time | QDir::Reversed)) {
            const QString path = file.dir().absoluteFilePath(file.baseName() + ".wbproj");
            if (QLockFile lock(path + lockSuffix); files.contains(path) || !take(lock))
                continue;
            if (QFile::exists(path) && !QFile::exists(path + spareSuffix) && holdsRuns(path))
                files << path;
            else
                removeFile(path);
        }
    }
    return files;
}

void recoverInto(const QString& path, const QStringList& files)
{
    for (const QString& file : files) {
        QLockFile lock(file + lockSuffix);
        if (!take(lock) || !QFile::exists(file))
            continue; // Another window was quicker.
        {
            const Project source = Project::open(file);
            Project target = Project::openOrCreate(path);
            for (const QJsonObject& submission : source.submissions())
                target.addSubmission(submission);
            target.addRunsOf(source, idsOf(source.runs()));
        }
        removeFile(file);
    }
}

void discard(const QStringList& files)
{
    for (const QString& file : files)
        removeFile(file);
}

} // namespace warpbench
