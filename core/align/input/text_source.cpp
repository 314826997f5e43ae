#include "core/align/input/text_source.h"

#include "core/base/error.h"

#include <QFile>
#include <QFileInfo>

#include <xxhash.h>
#include <zlib.h>

#include <cstring>

namespace warpbench::align {
namespace {

Error cannotRead(const QString& name, const QString& cause, const QString& advice = {})
{
    return {ErrorCode::BadInput, QString("Cannot read %1: %2.").arg(name, cause), advice};
}

gzFile openForReading(const QString& path)
{
    if (path == "-")
        return gzdopen(0, "rb");
#ifdef Q_OS_WIN
    return gzopen_w(path.toStdWString().c_str(), "rb");
#else
    return gzopen(QFile::encodeName(path).constData(), "rbe");
#endif
}

} // namespace

TextSource::TextSource(QString path, bool wantsChecksum)
    : m_path(std::move(path)), m_file(openForReading(m_path), gzclose)
{
    if (!m_file)
        throw cannotRead(name(), qt_error_string());
    gzbuffer(m_file.get(), 1U << 16);
    if (wantsChecksum) {
        m_checksum.reset(XXH3_createState(), XXH3_freeState);
        if (XXH3_64bits_reset(m_checksum.get()) != XXH_OK)
            throw std::bad_alloc();
    }
}

QString TextSource::name() const
{
    return m_path == "-" ? "standard input" : m_path;
}

bool TextSource::read(BulkVector<char>& text, unsigned sizeBytes)
{
    const std::size_t begin = text.size();
    text.resize(begin + sizeBytes);
    const auto count = static_cast<std::size_t>(std::max(0, gzread(m_file.get(), &text[begin], sizeBytes)));
    throwIfFailed();
    text.resize(begin + count);
    if (count == 0)
        return false;

    if (m_checksum)
        XXH3_64bits_update(m_checksum.get(), &text[begin], count);
    decode(text, begin);
    unifyLineEnds(text, begin);
    m_contentBytes += static_cast<qint64>(count);
    return true;
}

void TextSource::decode(BulkVector<char>& text, std::size_t begin)
{
    const QByteArrayView fresh = QByteArrayView(text).sliced(static_cast<qsizetype>(begin));
    if (m_contentBytes == 0) {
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

void TextSource::throwIfFailed() const
{
    int status = Z_OK;
    gzerror(m_file.get(), &status);
    const QString advice = "Download or copy the file again.";
    if (status == Z_ERRNO)
        throw cannotRead(name(), qt_error_string());
    if (status == Z_BUF_ERROR)
        throw cannotRead(name(), "its gzip data is cut off before the end", advice);
    if (status != Z_OK)
        throw cannotRead(name(), "its gzip data is damaged", advice);
}

qint64 TextSource::storedBytesRead() const
{
    return std::max<qint64>(0, gzoffset(m_file.get()));
}

InputFile TextSource::describe() const
{
    const QString checksum =
        m_checksum ? QString::asprintf("xxh3:%016llx", qulonglong{XXH3_64bits_digest(m_checksum.get())})
                   : QString();
    return {m_path == "-" ? m_path : QFileInfo(m_path).absoluteFilePath(), m_contentBytes, checksum};
}

std::optional<InputSize> inspectInput(const QString& path)
{
    if (path == "-")
        return std::nullopt;
    const QFileInfo info(path.startsWith(':') ? "./" + path : path); // Qt takes ":name" for a resource.
    if (!info.exists())
        throw cannotRead(path, "there is no such file");
    if (info.isDir())
        throw cannotRead(path, "it is a folder");
    if (!info.isFile())
        return std::nullopt;

    const std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> file(openForReading(path), gzclose);
    if (!file)
        throw cannotRead(path, qt_error_string());
    constexpr qint64 usualGzipRatio = 4;
    return InputSize{info.size(), info.size() * (gzdirect(file.get()) != 0 ? 1 : usualGzipRatio)};
}

} // namespace warpbench::align
