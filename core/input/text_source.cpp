#include "core/input/text_source.h"

#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/base/system.h"

#include <QFileInfo>

#include <cstring>

namespace warpbench {

TextSource::TextSource(QString path, bool wantsChecksum, const std::stop_token& stop)
    : m_path(std::move(path)), m_bytes(m_path, stop)
{
    if (wantsChecksum)
        m_checksum.emplace();
}

bool TextSource::read(BulkVector<char>& text, unsigned sizeBytes)
{
    const std::size_t begin = text.size();
    const bool isFirst = m_contentBytes == 0;
    if (!readBytes(text, sizeBytes))
        return false;
    decode(text, begin, isFirst);
    unifyLineEnds(text, begin);
    return true;
}

bool TextSource::readBytes(BulkVector<char>& bytes, unsigned sizeBytes)
{
    const std::size_t begin = bytes.size();
    bytes.resize(begin + sizeBytes);
    const std::size_t count = m_bytes.read(std::span(bytes).subspan(begin));
    bytes.resize(begin + count);
    if (m_checksum)
        m_checksum->add(std::span(bytes).subspan(begin));
    m_contentBytes += static_cast<qint64>(count);
    return count > 0;
}

void TextSource::decode(BulkVector<char>& text, std::size_t begin, bool isFirst)
{
    const QByteArrayView fresh = QByteArrayView(text).sliced(static_cast<qsizetype>(begin));
    if (isFirst) {
        if (const auto encoding = QStringConverter::encodingForData(fresh))
            m_decoder.emplace(*encoding);
    }
    if (!m_decoder)
        return;
    const QByteArray utf8 = QString(m_decoder->decode(fresh)).toUtf8();
    text.resize(begin);
    text.insert(text.end(), utf8.begin(), utf8.end());
}

void TextSource::unifyLineEnds(BulkVector<char>& text, std::size_t begin)
{
    if (!m_afterCarriageReturn && !std::memchr(text.data() + begin, '\r', text.size() - begin))
        return;
    char* out = text.data() + begin;
    bool afterCarriageReturn = m_afterCarriageReturn;
    for (const char byte : std::string_view(out, text.size() - begin)) {
        if (byte != '\n' || !afterCarriageReturn)
            *out++ = byte == '\r' ? '\n' : byte;
        afterCarriageReturn = byte == '\r';
    }
    m_afterCarriageReturn = afterCarriageReturn;
    text.resize(static_cast<std::size_t>(out - text.data()));
}

InputFile TextSource::describe() const
{
    return {m_path == "-" ? m_path : QFileInfo(m_path).absoluteFilePath(), m_contentBytes,
            m_checksum ? m_checksum->text() : QString()};
}

std::optional<InputSize> inspectInput(const QString& path)
{
    if (path == "-" || isDevice(path))
        return std::nullopt;
    const QFileInfo info(path.startsWith(':') ? "./" + path : path); // Qt takes ":name" for a resource.
    if (!info.exists())
        requireUtf8Path(path);
    if (!info.exists())
        throw InputError(QString("Cannot read %1: there is no such file.").arg(path));
    if (info.isDir())
        throw InputError(QString("Cannot read %1: it is a folder.").arg(path),
                         "Give the files that are in it.");
    constexpr qint64 usualGzipRatio = 4;
    return InputSize{info.size(), info.size() * (ByteSource(path, {}).isPacked() ? usualGzipRatio : 1)};
}

} // namespace warpbench
