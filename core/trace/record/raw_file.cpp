#include "core/trace/record/raw_file.h"

#include "core/base/error.h"

#include <QDir>

#include <cstring>

namespace warpbench::trace {
namespace {

template <typename Part>
bool readPart(QFile& file, Part& part)
{
    return file.read(reinterpret_cast<char*>(&part), sizeof(part)) == sizeof(part);
}

void forEachInChunk(std::string_view bytes, std::uint32_t threadId,
                    const std::function<void(const RawFile::Record&)>& use)
{
    for (raw::Tag tag{}; bytes.size() >= sizeof(tag); bytes.remove_prefix(tag.sizeBytes)) {
        std::memcpy(&tag, bytes.data(), sizeof(tag));
        if (tag.sizeBytes < sizeof(tag) || tag.sizeBytes > bytes.size())
            return;
        use({tag.type, threadId, bytes.substr(sizeof(tag), tag.sizeBytes - sizeof(tag)), tag.textBytes});
    }
}

} // namespace

QStringList RawFile::allIn(const QString& folder)
{
    QStringList paths;
    for (const QFileInfo& file :
         QDir(folder).entryInfoList({QString('*') + raw::fileSuffix}, QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

std::optional<raw::Header> RawFile::headerOf(const QString& path)
{
    QFile file(path);
    raw::Header header{};
    if (!file.open(QIODevice::ReadOnly) || !readPart(file, header) || header.magic != raw::magic)
        return std::nullopt;
    header.name.back() = '\0';
    return header;
}

RawFile::RawFile(const QString& path) : m_file(path), m_sizeBytes(m_file.size())
{
    if (!m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        throw InputError(QString("Cannot read %1: %2.").arg(path, m_file.errorString()));
}

void RawFile::forEach(const std::stop_token& stop, const std::function<void(const Record&)>& use)
{
    std::string bytes(raw::maxChunkBytes, '\0');
    raw::Chunk chunk{};
    for (qint64 offset = raw::pageBytes;
         offset < m_sizeBytes && m_file.seek(offset) && readPart(m_file, chunk);) {
        throwIfStopped(stop);
        // A thread that is killed as it takes a chunk leaves blank pages.
        if (chunk.sizeBytes == 0 || chunk.sizeBytes % raw::pageBytes != 0 ||
            chunk.sizeBytes > raw::maxChunkBytes) {
            offset += raw::pageBytes;
            continue;
        }
        const qint64 count = m_file.read(bytes.data(), chunk.sizeBytes - qint64{sizeof(chunk)});
        forEachInChunk({bytes.data(), static_cast<std::size_t>(std::max<qint64>(0, count))}, chunk.threadId,
                       use);
        offset += chunk.sizeBytes;
    }
}

} // namespace warpbench::trace
