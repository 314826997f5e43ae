#pragma once

#include "core/input/raw_input.h"

#include <limits>
#include <memory>
#include <vector>

namespace warpbench {

class GzipReader;
class Unpacker;

/// The content of a file or pipe, unpacked if it is gzip, bzip2, xz or zstd.
class ByteSource {
public:
    /// The path "-" means standard input.
    ByteSource(const QString& path, std::stop_token stop);
    ~ByteSource();
    Q_DISABLE_COPY_MOVE(ByteSource)

    /// The path as messages show it.
    const QString& name() const { return m_name; }

    bool isPacked();

    /// Up to `count` of the first bytes, which read() will give again. For before any read().
    std::string_view peek(std::size_t count);

    /// For content whose start is worth having without the rest. Otherwise packed data that is cut off is an
    /// error.
    void acceptCutOff() { m_acceptsCutOff = true; }
    bool isCutOff() const;

    /// Refuses a file whose content is, or at its rate of compression will be, larger.
    void setLimit(qint64 contentBytes);

    /// Fills `bytes`, or as much of it as there is. Returns how much that was.
    std::size_t read(std::span<char> bytes);

    /// Bytes taken so far from the file as it is stored.
    qint64 storedBytesRead() const;

private:
    std::size_t readContent(std::span<char> bytes);
    std::size_t readStored(std::span<char> bytes);
    std::size_t readGzip(std::span<char> bytes);
    bool refill();
    void requireWithinLimit(double contentBytes) const;
    [[noreturn]] void fail(const QString& cause, const QString& advice = {}) const;

    QString m_name;
    qint64 m_fileBytes; ///< 0 for a pipe.
    qint64 m_limitBytes = std::numeric_limits<qint64>::max();
    qint64 m_contentBytesRead = 0;
    std::stop_token m_stop;
    RawInput m_input;
    qint64 m_storedBytesRead = 0;
    std::vector<char> m_buffer;
    std::span<char> m_unread;
    std::unique_ptr<GzipReader> m_gzip;
    std::unique_ptr<Unpacker> m_unpacker;
    std::string m_peeked;
    bool m_acceptsCutOff = false;
    bool m_hasEnded = false;
};

} // namespace warpbench
