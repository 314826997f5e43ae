#include "core/input/byte_source.h"

#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/base/units.h"
#include "core/input/unpacker.h"

#include <QFileInfo>

#include <zlib.h>

#include <algorithm>
#include <array>

namespace warpbench {
namespace {

constexpr const char* fetchAgain = "Download or copy the file again.";

} // namespace

/// BGZF is a row of gzip members, so one that is cut between two is still good gzip. To show that, it ends
/// with an empty member (the SAM specification, 4.1.2).
struct ByteSource::Gzip {
    Gzip()
    {
        constexpr int withGzipHeader = 16;
        if (inflateInit2(&stream, MAX_WBITS + withGzipHeader) != Z_OK)
            throw std::bad_alloc();
        beginMember();
    }

    ~Gzip() { inflateEnd(&stream); }
    Q_DISABLE_COPY_MOVE(Gzip)

    void beginMember()
    {
        inflateReset(&stream);
        header = {};
        header.extra = extra.data();
        header.extra_max = static_cast<uInt>(extra.size());
        inflateGetHeader(&stream, &header);
    }

    /// The extra field is a row of subfields: two letters, a length of two bytes, and that many bytes.
    bool isBgzfMember() const
    {
        const std::size_t size = header.extra ? std::min(header.extra_len, header.extra_max) : 0;
        for (std::size_t at = 0; at + 4 <= size; at += 4U + extra[at + 2] + 256U * extra[at + 3]) {
            if (extra[at] == 'B' && extra[at + 1] == 'C')
                return true;
        }
        return false;
    }

    z_stream stream{};
    gz_header header{};
    std::array<Bytef, 256> extra{};
    bool isBetweenMembers = false;
    bool isPadded = false;
    bool mayEndHere = false;
};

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
            m_gzip = std::make_unique<Gzip>();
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
    return m_hasEnded && (m_gzip ? !m_gzip->mayEndHere : m_unpacker && m_unpacker->hasFailed());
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
                                  m_gzip || m_unpacker ? " when unpacked" : ""));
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
        return unpack(bytes);
    if (m_unpacker) {
        const std::size_t count = m_unpacker->read(bytes);
        if (m_unpacker->hasFailed() && !(m_acceptsCutOff && isCutOff()))
            fail("its packed data is cut off, damaged, or followed by something else", fetchAgain);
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

std::size_t ByteSource::unpack(std::span<char> bytes)
{
    z_stream& stream = m_gzip->stream;
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    while (stream.avail_out > 0 && (!m_unread.empty() || refill())) {
        if (m_gzip->isBetweenMembers && m_unread.front() == '\0') { // Padding, which gzip allows too.
            m_unread = m_unread.subspan(1);
            m_gzip->isPadded = true;
            continue;
        }
        if (m_gzip->isPadded) // So it was a hole, as an unfinished download has them.
            fail("its gzip data is damaged, or followed by something else", fetchAgain);
        stream.next_in = reinterpret_cast<Bytef*>(m_unread.data());
        stream.avail_in = static_cast<uInt>(m_unread.size());
        const int status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END)
            fail("its gzip data is damaged, or followed by something else", fetchAgain);
        m_unread = m_unread.last(stream.avail_in);
        m_gzip->isBetweenMembers = status == Z_STREAM_END;
        m_gzip->mayEndHere = status == Z_STREAM_END && (stream.total_out == 0 || !m_gzip->isBgzfMember());
        if (status == Z_STREAM_END)
            m_gzip->beginMember();
    }
    if (stream.avail_out > 0 && !m_gzip->mayEndHere && !m_acceptsCutOff)
        fail(m_gzip->isBetweenMembers ? "it is cut off, for it lacks the empty block that ends a BGZF file"
                                      : "its gzip data is cut off before the end",
             fetchAgain);
    return bytes.size() - stream.avail_out;
}

void ByteSource::fail(const QString& cause, const QString& advice) const
{
    throw InputError(QString("Cannot read %1: %2.").arg(m_name, cause), advice);
}

} // namespace warpbench
