#include "core/identity/journal.h"

#include "core/base/folders.h"

#include <QUuid>

namespace warpbench::identity {
namespace {

struct Entry {
    quint64 query;
    quint64 reference;
    Tally tally;
    uint32_t check; ///< A crash of the computer can leave other bytes in a file.

    uint32_t sum() const
    {
        return qChecksum({reinterpret_cast<const char*>(this), offsetof(Entry, check)}) + 1;
    }
};

} // namespace

Journal::Journal(const QSet<quint64>& hashes, KnownPairs& known)
{
    constexpr int keptDays = 30;
    const QDir folder(dataFolder() + QString("/identity-%1").arg(methodVersion));
    for (const QFileInfo& info : folder.entryInfoList(QDir::Files)) {
        QFile file(info.filePath());
        bool isAllOurs = file.open(QIODevice::ReadOnly) && file.size() > 0;
        for (Entry entry{}; file.isOpen() &&
                            file.read(reinterpret_cast<char*>(&entry), sizeof entry) == sizeof entry &&
                            entry.check == entry.sum();) {
            const bool isOurs = hashes.contains(entry.query) && hashes.contains(entry.reference);
            isAllOurs = isAllOurs && isOurs;
            if (isOurs)
                known[{entry.query, entry.reference}] = entry.tally;
        }
        if (isAllOurs || info.lastModified().daysTo(QDateTime::currentDateTime()) > keptDays)
            m_absorbed << info.filePath();
    }
    m_file.setFileName(folder.filePath(QUuid::createUuid().toString(QUuid::Id128)));
    std::ignore = QDir().mkpath(folder.path()) && m_file.open(QIODevice::WriteOnly | QIODevice::Unbuffered);
}

void Journal::add(quint64 query, quint64 reference, const Tally& tally)
{
    Entry entry{query, reference, tally, 0};
    entry.check = entry.sum();
    const std::scoped_lock lock(m_mutex);
    if (m_file.isOpen())
        m_file.write(reinterpret_cast<const char*>(&entry), sizeof entry);
}

void Journal::remove()
{
    m_file.remove();
    for (const QString& path : m_absorbed)
        QFile::remove(path);
}

} // namespace warpbench::identity
