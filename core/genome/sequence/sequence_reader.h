#pragma once

#include "core/genome/sequence/binary_sequences.h"
#include "core/genome/sequence/size_checker.h"
#include "core/input/text_source.h"

#include <deque>
#include <functional>
#include <future>

namespace warpbench::genome {

class AnnotationParser;

/// Reads a sequence file in batches of whole records.
class SequenceReader {
public:
    struct Options {
        std::size_t batchBytes = 0; ///< A batch ends at the first convenient record beyond this size.
        SizeChecker::Limits limits;
        InputSize size; ///< Zeros for a pipe.
        /// A batch grows past this only once the whole file is known to be within the limits.
        std::size_t uncheckedBytes = 512 << 20;
        bool isOnlyDna = false; ///< U is read as T, and the dashes of an alignment are skipped.
        bool keepsQualities = false;
        bool keepsTags = false; ///< Of a BAM file. setGroups() must then come before next().
        bool wantsChecksum = false;
        AnnotationParser* genes = nullptr;
        std::stop_token stop;
        std::function<void(qint64 storedBytesRead)> progress;
    };

    SequenceReader(const QString& path, Options options);

    /// The next batch, or nothing at the end of the file.
    std::optional<SequenceSet> next();

    /// Those of each record of the last batch, if they are kept and the file has any.
    NameList takeTags() { return std::exchange(m_batchTags, {}); }

    const std::string& samHeader() const { return m_bam.header; }
    void setGroups(decltype(BamExtras::groupOf) groupOf) { m_bam.groupOf = std::move(groupOf); }

    bool hasSkippedDashes() const { return m_hasSkippedDashes; }
    bool mayHaveGenes() const { return m_parser && m_parser->mayHaveGenes(); }
    qint64 storedBytesRead() const { return m_storedBytesRead; }
    const QString& name() const { return m_source.name(); }

    /// Once next() has given nothing.
    InputFile describe() const { return m_source.describe(); }

private:
    using Blocks = std::vector<BulkVector<char>>;

    bool takeFragments(SequenceSet& batch);
    void checkAhead();
    bool parseMore();
    Blocks readBlocks(Blocks texts);
    void chooseParser(BulkVector<char>& text);
    void requireComplete() const;
    [[noreturn]] void refuseLine(std::size_t line, const QString& cause) const;

    QString m_path;
    Options m_options;
    TextSource m_source;
    SizeChecker m_sizeChecker;
    BamExtras m_bam;
    std::deque<std::string> m_tags; ///< Of the records that are decoded and not yet in a batch.
    NameList m_batchTags;
    SequenceDecoder m_decoder;
    std::unique_ptr<Parser> m_parser;
    BulkVector<char> m_qualities; ///< Of the records that are parsed and not yet handed out.
    BulkVector<char> m_text;      ///< Read, and not yet in a block.
    std::vector<Fragment> m_fragments;
    qint64 m_storedBytesRead = 0;
    std::span<Fragment> m_untaken;
    std::size_t m_takenOfFirst = 0; ///< The part of the first untaken fragment that ended the last batch.
    std::size_t m_linesParsed = 0;
    bool m_hasLetters = false;
    bool m_hasQualities = false;
    bool m_hasSkippedDashes = false;
    bool m_hasCheckedAhead = false;
    bool m_hasCheckedLetters = false;
    bool m_hasMore = true;
    std::future<Blocks> m_nextBlocks; ///< Last, since its thread uses the rest.
};

} // namespace warpbench::genome
