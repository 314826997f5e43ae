#include "core/doctor/fix/journal.h"

#include "core/base/error.h"
#include "core/base/folders.h"
#include "core/base/json_fields.h"
#include "core/base/output_file.h"
#include "core/base/shell.h"
#include "core/doctor/library_names.h"
#include "core/doctor/log/log_reader.h"
#include "core/wine/prefix.h"

#include <QDateTime>
#include <QDir>
#include <QJsonDocument>
#include <QLockFile>
#include <QRegularExpression>

namespace warpbench::doctor {
namespace {

/// Also when running as root, which could write anywhere.
bool isUsersOwn(const QString& folder)
{
    static const QRegularExpression system(
        "^(/(usr|lib\\w*|s?bin|etc|opt|boot|snap)|[a-z]:/(windows|program files[^/]*))(/|$)",
        QRegularExpression::CaseInsensitiveOption);
    const QFileInfo info(folder);
    return info.isWritable() && !info.canonicalFilePath().contains(system);
}

bool isTaken(const QString& path)
{
    const QFileInfo file(path);
    return file.exists() || file.isSymLink();
}

QString freeName(const QString& stem, const QString& extension)
{
    QString path = stem + extension;
    for (int number = 2; isTaken(path); ++number)
        path = QString("%1-%2%3").arg(stem, QString::number(number), extension);
    return path;
}

Change scriptFor(const Action& action, const QString& ownFolder)
{
    if (!QStringList{"PATH", "LD_LIBRARY_PATH", "LD_PRELOAD"}.contains(action.variable))
        throw InputError(QString("No fix sets %1.").arg(action.variable));
    Change change;
    change.script = QString("#!/bin/sh\nexport %1=%2\n").arg(action.variable, quotedForPosix(action.value));
    if (action.program.isEmpty()) {
        change.target = freeName(ownFolder + "/cuda-environment", ".sh");
        change.description = QString("Write %1. Source it in a shell with: . %2")
                                 .arg(change.target, quotedForPosix(change.target));
        return change;
    }
    const QFileInfo program(action.program);
    change.script += QString("exec %1 \"$@\"\n").arg(quotedForPosix(action.program));
    change.target = freeName((isUsersOwn(program.absolutePath()) ? program.absolutePath() : ownFolder) + '/' +
                                 program.fileName() + "-cuda",
                             ".sh");
    change.description =
        QString("Write the launcher %1, to start in place of the program.").arg(change.target);
    return change;
}

Change bridgeFor(const wine::Prefix& prefix)
{
    prefix.requireUsable();
    Change change;
    change.winePrefix = prefix.path();
    change.description = QString("Install the Wine bridge in %1.").arg(prefix.path());
    if (const QStringList rivals = prefix.rivals(); !rivals.isEmpty())
        change.description += QString(" Set aside its own %1.").arg(rivals.join(", "));
    return change;
}

void require(bool hasWorked, const QFile& file)
{
    if (!hasWorked)
        throw JobError(QString("Cannot change %1: %2.").arg(file.fileName(), file.errorString()));
}

void perform(const Change& change)
{
    if (!change.winePrefix.isEmpty()) {
        wine::Prefix(change.winePrefix).install();
        return;
    }
    QFile file(change.source.isEmpty() ? change.target : change.source);
    if (!change.source.isEmpty()) {
        require(change.isRename ? file.rename(change.target) : file.copy(change.target), file);
        return;
    }
    require(file.open(QIODevice::NewOnly) && file.write(change.script.toUtf8()) >= 0 && file.flush(), file);
    require(file.setPermissions(file.permissions() | QFile::ExeOwner), file);
}

/// Keeps the window and the command line from writing the journal at once.
std::unique_ptr<QLockFile> lock(const QString& folder)
{
    QDir().mkpath(folder);
    auto file = std::make_unique<QLockFile>(folder + "/journal.lock");
    if (!file->tryLock(5000))
        throw JobError(QString("Cannot use the journal in %1, so nothing was changed.").arg(folder));
    return file;
}

} // namespace

Journal::Journal() : Journal(dataFolder() + "/fixes") {}

Change Journal::plan(const Action& action) const
{
    if (action.kind == "script")
        return scriptFor(action, m_folder);
    if (action.kind == "install-bridge")
        return bridgeFor(wine::Prefix(action.file));
    const QFileInfo library(action.file);
    if (!library.isFile() || !isCudaLibrary(library.fileName()))
        throw JobError(QString("There is no CUDA library at %1.").arg(action.file), "Check again.");
    Change change;
    change.source = action.file;
    change.isRename = action.kind == "set-aside";
    change.target = change.isRename ? freeName(action.file + ".set-aside", "")
                                    : QFileInfo(action.program).absolutePath() + '/' + library.fileName();
    change.description =
        QString(change.isRename ? "Rename %1 to %2." : "Copy %1 to %2.").arg(change.source, change.target);
    const QDir folder = QFileInfo(change.target).dir();
    if (!isUsersOwn(folder.path()))
        throw JobError(QString("Changing %1 needs administrator rights.").arg(folder.path()),
                       "Run the command yourself.");
    if (folder.entryList(QDir::Files | QDir::System)
            .contains(QFileInfo(change.target).fileName(), Qt::CaseInsensitive))
        throw JobError(QString("%1 is already there.").arg(change.target), "Set it aside first.");
    return change;
}

Change Journal::apply(Change change)
{
    const auto held = lock(m_folder);
    const QList<Change> before = changes();
    change.id = static_cast<int>(before.size()) + 1;
    change.time = QDateTime::currentDateTimeUtc().toString(Qt::ISODate);
    save(before + QList{change}); // First, so that no change is ever without its record.
    try {
        perform(change);
    } catch (const Error&) {
        save(before);
        throw;
    }
    return change;
}

Change Journal::undo(int id)
{
    const auto held = lock(m_folder);
    QList<Change> all = changes();
    const auto change = std::ranges::find(all, id, &Change::id);
    if (change == all.end() || change->isUndone)
        throw JobError(QString("The journal has no change %1 to undo.").arg(id));
    QFile file(change->target);
    const QString kept = freeName(
        QString("%1/undone-%2-%3").arg(m_folder, QString::number(id), QFileInfo(file).fileName()), "");
    if (!change->winePrefix.isEmpty())
        wine::Prefix(change->winePrefix).remove();
    else if (change->isRename || isTaken(change->target))
        require(file.rename(change->isRename ? change->source : kept), file);
    change->isUndone = true;
    save(all);
    return *change;
}

QList<Change> Journal::changes() const
{
    const QString path = m_folder + "/journal.json";
    if (!QFile::exists(path))
        return {};
    const QJsonDocument json = QJsonDocument::fromJson(readTextFile(path, maxLogBytes));
    if (!json.isArray())
        throw JobError(QString("The journal %1 is damaged.").arg(path), "Move it away to start a new one.");
    return decode<QList<Change>>(json.array());
}

void Journal::save(const QList<Change>& changes) const
{
    writeFile(m_folder + "/journal.json", QJsonDocument(encode(changes).toArray()).toJson());
}

} // namespace warpbench::doctor
