#include "core/remote/agent/cache.h"

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/remote/agent/agent_stream.h"
#include "core/remote/installation.h"

#include <QDir>
#include <QLockFile>
#include <QStandardPaths>
#include <QUuid>

namespace warpbench::remote {
namespace {

constexpr auto ownerOnly = QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner;

// An entry's folder holds these.
constexpr const char* contentName = "/content";
constexpr const char* stampName = "/used";
constexpr const char* sealName = "/seal";
constexpr const char* namesFolder = "/as/";

/// A traced program may write to a file that it was given.
QByteArray sealOf(const QString& entry)
{
    const QFileInfo content(entry + contentName);
    return QString("%1 %2").arg(content.size()).arg(content.lastModified().toMSecsSinceEpoch()).toUtf8();
}

void stamp(const QString& entry)
{
    QFile(entry + stampName).open(QIODevice::WriteOnly);
}

} // namespace

QString cacheFolder(const QString& name)
{
    QString path = QStringList{QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation),
                               cacheFolderName, name}
                       .join('/');
    if (!QDir().mkpath(path) || !QFile::setPermissions(path, ownerOnly))
        throw JobError(QString("Cannot make the folder %1.").arg(path),
                       "XDG_CACHE_HOME on that machine chooses another place.");
    return path;
}

InputCache::InputCache() : m_folder(cacheFolder("inputs"))
{
    const QDateTime oldest = QDateTime::currentDateTime().addDays(-keptDays);
    for (const QFileInfo& entry : QDir(m_folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (const QFileInfo used(entry.filePath() + stampName); used.exists() && used.lastModified() < oldest)
            QDir(entry.filePath()).removeRecursively();
    }
}

QString InputCache::folderOf(const QJsonObject& label) const
{
    return m_folder + '/' + label["key"].toString();
}

QString InputCache::find(const QJsonObject& label) const
{
    const QString entry = folderOf(label);
    if (QFile seal(entry + sealName); !seal.open(QIODevice::ReadOnly) || seal.readAll() != sealOf(entry))
        return {};
    stamp(entry);
    // A job goes by a file's name: for its run's, and for that of a program.
    QString path = entry + namesFolder + label["name"].toString();
    if (!QFile::link(QString("..") + contentName, path) && !QFile::exists(path))
        throw JobError(QString("Cannot make the link %1.").arg(path));
    return path;
}

QString InputCache::store(const QJsonObject& label, AgentStream& stream) const
{
    const QString entry = folderOf(label);
    QDir().mkpath(entry + namesFolder);
    stamp(entry);
    const QString incoming = entry + '/' + QUuid::createUuid().toString(QUuid::Id128);
    OutputFile file(incoming);
    Checksum checksum;
    const qint64 size = label["bytes"].toInteger();
    stream.readBytes(size, [&](std::span<const char> bytes) {
        checksum.add(bytes);
        file.write({bytes.data(), bytes.size()});
    });
    if (contentKey(checksum, size) != label["key"].toString())
        throw InputError(QString("%1 changed while it was being sent.").arg(label["name"].toString()));
    file.commit();
    const auto removal = qScopeGuard([&] { QFile::remove(incoming); });
    QFile::setPermissions(incoming, QFile::ReadOwner | QFile::ExeOwner); // It may be a program.

    // Another job may have sent the same meanwhile, and be reading it.
    QLockFile lock(entry + "/lock");
    if (lock.lock() && find(label).isEmpty()) {
        std::filesystem::rename(QFileInfo(incoming).filesystemFilePath(),
                                QFileInfo(entry + contentName).filesystemFilePath());
        writeFile(entry + sealName, sealOf(entry));
    }
    return find(label);
}

QString contentKey(const Checksum& checksum, qint64 sizeBytes)
{
    return checksum.text().section(':', 1) + '-' + QString::number(sizeBytes);
}

} // namespace warpbench::remote
