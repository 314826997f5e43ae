#include "core/input/byte_source.h"

#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/base/units.h"
#include "core/input/gzip_reader.h"
#include "core/input/unpacker.h"

#include <QFileInfo>

#include <algorithm>

namespace warpbench {
namespace {

constexpr const char* fetchAgain = "Download or copy the file again.";

} // namespace

ByteSource::ByteSource(const QString& path, std::stop_token stop)
    : m_name(path == "-" ? "standard input" : path),
      m_fileBytes(path == "-" ? 0 : QFileInfo(path).size()),
      m_stop(std::move(stop)),
      m_input(path)
{
    if (m_input.problem().isEmpty())
        return;
    requireUtf8Path(path);
    fail(m_input.problem());
}

ByteSource::~ByteSource() = default;

bool ByteSource::isPacked()
{
    if (m_buffer.empty() && refill()) {
        const std::string_view start(m_unread.data(), m_unread.size());
        if (start.starts_with("\x1f\x8b"))
            m_gzip = std::make_unique<GzipReader>(std::exchange(m_unread, {}),
                                                  std::bind_front(&ByteSource::readStored, this));
        else if (Unpacker::canUnpack(start))
            m_unpacker = std::make_unique<Unpacker>(
                [this] { return !m_unread.empty() || refill() ? std::exchange(m_unread, {}) : m_unread; });
    }
    return m_gzip || m_unpacker;
}

std::string_view ByteSource::peek(std::size_t count)
{
    m_peeked.resize(count);
    m_peeked.resize(readContent(m_peeked));
    return m_peeked;
}

bool ByteSource::isCutOff() const
{
    if (m_gzip)
        return m_gzip->end() == GzipReader::End::CutOff || m_gzip->end() == GzipReader::End::LacksLastBlock;
    return m_hasEnded && m_unpacker && m_unpacker->hasFailed();
}

qint64 ByteSource::storedBytesRead() const
{
    return m_storedBytesRead - static_cast<qint64>(m_gzip ? m_gzip->waitingBytes() : m_unread.size());
}

void ByteSource::setLimit(qint64 contentBytes)
{
    m_limitBytes = contentBytes;
    requireWithinLimit(static_cast<double>(m_fileBytes));
}

void ByteSource::requireWithinLimit(double contentBytes) const
{
    if (contentBytes > static_cast<double>(m_limitBytes))
        throw InputError(QString("%1 is too large: the limit is %2%3.")
                             .arg(m_name, formatBytes(static_cast<std::uint64_t>(m_limitBytes)),
                                  m_gzip || m_unpacker ? " when decompressed" : ""));
}

std::size_t ByteSource::read(std::span<char> bytes)
{
    std::size_t count = m_peeked.copy(bytes.data(), bytes.size());
    m_peeked.erase(0, count);
    count += readContent(bytes.subspan(count));
    m_contentBytesRead += static_cast<qint64>(count);
    if (m_contentBytesRead > m_limitBytes / 128) // Enough to judge the rest by.
        requireWithinLimit(
            static_cast<double>(m_contentBytesRead) *
            std::max(1.0, static_cast<double>(m_fileBytes) / static_cast<double>(storedBytesRead())));
    return count;
}

std::size_t ByteSource::readContent(std::span<char> bytes)
{
    if (isPacked() && m_gzip)
        return readGzip(bytes);
    if (m_unpacker) {
        const std::size_t count = m_unpacker->read(bytes);
        if (m_unpacker->hasFailed() && !(m_acceptsCutOff && isCutOff()))
            fail("its compressed data is cut off, damaged, or followed by something else", fetchAgain);
        return count;
    }
    const std::size_t buffered = std::min(bytes.size(), m_unread.size());
    std::ranges::copy(m_unread.first(buffered), bytes.begin());
    m_unread = m_unread.subspan(buffered);
    return buffered + readStored(bytes.subspan(buffered));
}

std::size_t ByteSource::readStored(std::span<char> bytes)
{
    std::size_t done = 0;
    while (done < bytes.size() && !m_hasEnded) {
        const std::size_t count = m_input.readSome(bytes.subspan(done), m_stop);
        if (!m_input.problem().isEmpty())
            fail(m_input.problem());
        m_hasEnded = count == 0;
        done += count;
    }
    m_storedBytesRead += static_cast<qint64>(done);
    return done;
}

bool ByteSource::refill()
{
    m_buffer.resize(1 << 16);
    m_unread = std::span(m_buffer).first(readStored(m_buffer));
    return !m_unread.empty();
}

std::size_t ByteSource::readGzip(std::span<char> bytes)
{
    const std::size_t count = m_gzip->read(bytes);
    if (m_gzip->end() == GzipReader::End::Damaged)
        fail("its gzip data is damaged, or followed by something else", fetchAgain);
    if (isCutOff() && !m_acceptsCutOff)
        fail(m_gzip->end() == GzipReader::End::CutOff
                 ? "its gzip data is cut off before the end"
                 : "it is cut off: it lacks the empty block that ends a BGZF file",
             fetchAgain);
    return count;
}

void ByteSource::fail(const QString& cause, const QString& advice) const
{
    throw InputError(QString("Cannot read %1: %2.").arg(m_name, cause), advice);
}

} // namespace warpbench
