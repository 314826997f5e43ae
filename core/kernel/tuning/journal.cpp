#include "core/kernel/tuning/journal.h"

#include "core/base/folders.h"

#include <QCryptographicHash>
#include <QJsonDocument>

namespace warpbench::kernel {

Journal::Journal(Settings settings, const device::Device& device)
{
    // What does not change a variant's result is left out of its name.
    settings.path = settings.outputPath = settings.outputSuffix = {};
    settings.budget = settings.seed = settings.threads = 0;
    settings.startsAfresh = settings.isForced = false;
    QJsonObject identity = settings.toJson();
    identity["gpu"] = device.name() + device.text("uuid") + device.text("driver_version");
    for (const QString& path :
         settings.arrayPaths + QStringList(settings.capturePath.isEmpty() ? 0 : 1, settings.capturePath))
        identity[path] = QFileInfo(path).lastModified().toMSecsSinceEpoch();
    m_path = dataFolder() + "/searches/" +
             QCryptographicHash::hash(compactText(identity), QCryptographicHash::Sha256).toHex().left(32);
}

QList<Trial> Journal::read() const
{
    QList<Trial> trials;
    QFile file(m_path);
    for (const QByteArray& line : (file.open(QIODevice::ReadOnly) ? file.readAll() : "").split('\n')) {
        if (const QJsonObject json = QJsonDocument::fromJson(line).object(); !json.isEmpty())
            putTrial(trials, decode<Trial>(json));
    }
    return trials;
}

/// Each begins its own line, in case the last was cut off.
void Journal::add(const Trial& trial) const
{
    QDir().mkpath(QFileInfo(m_path).path());
    QFile file(m_path);
    if (!file.open(QIODevice::Append) || file.write('\n' + compactText(encodeFields(trial))) < 0 ||
        !file.flush())
        throw JobError(
            QString("Cannot save the search's progress in %1: %2.").arg(m_path, file.errorString()));
}

void Journal::remove() const
{
    QFile::remove(m_path);
}

} // namespace warpbench::kernel
