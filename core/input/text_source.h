#pragma once

#include "core/base/bulk_vector.h"
#include "core/input/byte_source.h"
#include "core/input/checksum.h"

#include <QStringDecoder>

namespace warpbench {

/// The text of a file or pipe, plain or packed, as UTF-8 with "\n" line ends.
class TextSource {
public:
    /// The path "-" means standard input.
    TextSource(QString path, bool wantsChecksum, const std::stop_token& stop);

    const QString& name() const { return m_bytes.name(); }

    ByteSource& bytes() { return m_bytes; }

    /// Appends about `sizeBytes` to `text`. Returns false, with nothing appended, at the end.
    bool read(BulkVector<char>& text, unsigned sizeBytes);

    /// The same for a file that is no text.
    bool readBytes(BulkVector<char>& bytes, unsigned sizeBytes);

    qint64 storedBytesRead() const { return m_bytes.storedBytesRead(); }

    /// Describes what has been read.
    InputFile describe() const;

private:
    void decode(BulkVector<char>& text, std::size_t begin, bool isFirst);
    void unifyLineEnds(BulkVector<char>& text, std::size_t begin);

    QString m_path;
    ByteSource m_bytes;
    std::optional<QStringDecoder> m_decoder;
    std::optional<Checksum> m_checksum;
    qint64 m_contentBytes = 0;
    bool m_afterCarriageReturn = false;
};

/// What can be told about an input without consuming any of it.
struct InputSize {
    qint64 storedBytes = 0;
    qint64 likelyBytes = 0; ///< After decompression.
};

/// Nothing for a pipe. Throws if there is nothing to read at `path`.
std::optional<InputSize> inspectInput(const QString& path);

} // namespace warpbench
