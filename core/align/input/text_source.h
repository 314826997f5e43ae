#pragma once

#include "core/base/bulk_vector.h"
#include "core/job/run.h"

#include <QStringDecoder>

#include <memory>
#include <optional>

struct gzFile_s;
struct XXH3_state_s;

namespace warpbench::align {

/// The text of a file or pipe, plain or gzip, as UTF-8 with "\n" line ends.
class TextSource {
public:
    /// The path "-" means standard input.
    TextSource(QString path, bool wantsChecksum);

    /// The path as messages show it.
    QString name() const;

    /// Appends about `sizeBytes` to `text`. Returns false, with nothing appended, at the end.
    bool read(BulkVector<char>& text, unsigned sizeBytes);

    /// Bytes taken so far from the file as it is stored.
    qint64 storedBytesRead() const;

    /// Describes what has been read.
    InputFile describe() const;

private:
    void decode(BulkVector<char>& text, std::size_t begin);
    void unifyLineEnds(BulkVector<char>& text, std::size_t begin);
    void throwIfFailed() const;

    QString m_path;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> m_file;
    std::optional<QStringDecoder> m_decoder;
    std::shared_ptr<XXH3_state_s> m_checksum;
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

} // namespace warpbench::align
