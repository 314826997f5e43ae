#pragma once

#include "core/genome/sequence/transcript.h"

#include <string_view>

namespace warpbench::genome {

/// Finds the genes in GFF3, GTF, GenBank or EMBL text, which may come in pieces of any size.
class AnnotationParser {
public:
    /// The first piece decides the format.
    void parse(std::string_view text, const QString& fileName);

    /// None if there was no text.
    std::vector<Transcript> finish();

    const QString& fileName() const { return m_fileName; }

private:
    [[noreturn]] void refuse(const QString& cause) const;

    QString m_fileName;
    std::unique_ptr<TranscriptReader> m_reader;
    QByteArray m_line;
    std::size_t m_lineNumber = 0;
    bool m_isSkipping = false; ///< The rest of a line whose start has been taken.
};

} // namespace warpbench::genome
