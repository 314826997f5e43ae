#pragma once

#include "core/genome/sequence/size_checker.h"
#include "core/input/text_source.h"

#include <functional>

namespace warpbench::genome {

/// Reads a FASTA or FASTQ file in batches of whole records.
class SequenceReader {
public:
    struct Options {
        std::size_t batchBytes = 0; ///< A batch ends at the first convenient record beyond this size.
        SizeChecker::Limits limits;
        InputSize size; ///< Zeros for a pipe.
        /// A batch grows past this only once the whole file is known to be within the limits.
        std::size_t uncheckedBytes = 512 << 20;
        bool wantsChecksum = false;
        std::stop_token stop;
        std::function<void(qint64 storedBytesRead)> progress;
    };

    SequenceReader(const QString& path, Options options);

    /// The next batch, or nothing at the end of the file.
    std::optional<SequenceSet> next();

    const TextSource& source() const { return m_source; }

private:
    bool takeFragments(SequenceSet& batch);
    void checkAhead();
    bool parseMore();
    bool readBlock(BulkVector<char>& text);
    void chooseParser(BulkVector<char>& text);
    void requireComplete() const;
    [[noreturn]] void refuseLine(std::size_t line, const QString& cause) const;

    QString m_path;
    Options m_options;
    TextSource m_source;
    SizeChecker m_sizeChecker;
    std::unique_ptr<Parser> m_parser;
    BulkVector<char> m_unfinishedLine;
    std::vector<Fragment> m_fragments;
    std::span<Fragment> m_untaken;
    std::size_t m_takenOfFirst = 0; ///< The part of the first untaken fragment that ended the last batch.
    std::size_t m_linesParsed = 0;
    bool m_hasLetters = false;
    bool m_hasCheckedAhead = false;
};

} // namespace warpbench::genome
