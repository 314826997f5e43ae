#pragma once

#include "core/genome/sequence/input_options.h"
#include "core/genome/sequence/name_checker.h"
#include "core/genome/sequence/reference.h"
#include "core/genome/sequence/sequence_reader.h"
#include "core/job/job.h"

namespace warpbench {
class PhaseLog;
template <typename T>
class Channel;
} // namespace warpbench

namespace warpbench::genome {

class ReadGroups;

constexpr const char* readReferencePhase = "Read the reference";

constexpr std::size_t maxReferenceBases = 100'000'000'000;

/// Positions in a record are 32-bit, and a query record is packed together with its reverse strand.
constexpr std::size_t maxReferenceRecordBases = 4'000'000'000;
constexpr std::size_t maxQueryRecordBases = 2'000'000'000;

/// The part of all query files that a batch came from, if their size is known.
struct InputShare {
    double begin = 0;
    double end = 0;
    bool isKnown = false;

    std::optional<double> at(double fraction) const
    {
        return isKnown ? std::optional(begin + (end - begin) * fraction) : std::nullopt;
    }
};

struct ReadQueries {
    SequenceSet sequences;
    InputShare share;
    NameList tags = {}; ///< Of each record, if they are kept and its file has any.

    std::size_t sizeBytes() const
    {
        return sequences.letters.size() + sequences.qualities.size() + sequences.records.names.sizeBytes() +
               tags.sizeBytes();
    }
};

/// The files of one job. The reference and the queries may be read by two threads at once.
class JobInputs {
public:
    struct Sizes {
        std::uint64_t reference;
        std::uint64_t queries;
    };

    /// Throws at once if any file is missing.
    JobInputs(InputOptions options, const JobContext& context);

    /// A guess from the files' sizes, or nothing if one is a pipe.
    std::optional<Sizes> likelySizes() const;

    /// How much of the queries is worth reading before it is needed. While the reference is read, as much of
    /// them can be.
    std::size_t readAheadBytes() const;

    SequenceSet readReference();

    /// The same, packed. A large one is kept for the process's next job, if one may follow.
    std::shared_ptr<Reference> packedReference(bool onlyAcgt);

    /// Keeps the tags of reads from BAM files. `groups` gets those of all files before the first batch is
    /// given. Without it, the reads lose their groups.
    void keepTags(ReadGroups* groups)
    {
        m_keepsTags = true;
        m_readGroups = groups;
    }

    /// The next batch, going from one file to the next. Nothing after the last.
    std::optional<ReadQueries> nextQueries();

    /// All the batches. It closes the channel after the last.
    void readQueriesInto(Channel<ReadQueries>& channel, PhaseLog& log);

    /// The reference, then the queries.
    QList<InputFile> filesRead() const { return QList{m_referenceFile} + m_queryFiles; }

private:
    SequenceReader::Options readerOptions(const std::optional<InputSize>& size) const;
    void openNextQuery();
    void gatherReadGroups();
    void nameReadGroups();
    InputFile finish(const SequenceReader& reader) const;

    InputOptions m_options;
    const JobContext& m_context;
    std::optional<InputSize> m_referenceSize;
    std::vector<std::optional<InputSize>> m_querySizes;
    std::optional<InputSize> m_totalQuerySize = InputSize();
    InputFile m_referenceFile;
    bool m_isReferencePlain =
        false; ///< It has given neither genes nor a notice, so it need not be read again.
    QList<InputFile> m_queryFiles;
    std::unique_ptr<SequenceReader> m_queryReader;
    std::unique_ptr<NameChecker> m_queryNames;
    bool m_keepsTags = false;
    ReadGroups* m_readGroups = nullptr;
    qint64 m_bytesOfEarlierQueries = 0;
    double m_shareRead = 0;
};

} // namespace warpbench::genome
