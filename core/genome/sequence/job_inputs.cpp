#include "core/genome/sequence/job_inputs.h"

#include "core/base/channel.h"
#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/base/process_limits.h"
#include "core/genome/sequence/memory_plan.h"
#include "core/genome/sequence/read_tags.h"
#include "core/job/phase_log.h"

#include <QDateTime>
#include <QFileInfo>

namespace warpbench::genome {
namespace {

std::size_t batchBytes(std::uint64_t gpuMemoryBytes)
{
    const std::uint64_t usual = MemoryPlan{usableMemoryBytes()}.batchBytes();
    return gpuMemoryBytes == 0 ? usual : std::clamp<std::uint64_t>(gpuMemoryBytes / 32, 1, usual);
}

double shareOf(qint64 part, qint64 whole)
{
    return part < whole ? static_cast<double>(part) / static_cast<double>(whole) : 1;
}

struct KeptReference {
    /// The file, its size, when its content and its entry last changed, and how it was read.
    using Key = std::tuple<QString, qint64, QDateTime, QDateTime, bool, bool>;

    Key key;
    std::shared_ptr<Reference> reference;
    InputFile file;
};

} // namespace

JobInputs::JobInputs(InputOptions options, const JobContext& context)
    : m_options(std::move(options)),
      m_context(context),
      m_referenceSize(inspectInput(m_options.referencePath))
{
    for (const QString& path : m_options.queryPaths) {
        const std::optional<InputSize> size = m_querySizes.emplace_back(inspectInput(path));
        if (size && m_totalQuerySize) {
            m_totalQuerySize->storedBytes += size->storedBytes;
            m_totalQuerySize->likelyBytes += size->likelyBytes;
        } else {
            m_totalQuerySize.reset();
        }
    }
    for (const QString& path : QStringList{m_options.referencePath} + m_options.queryPaths) {
        if (path != "-" && (context.keepBlock || m_options.needsWholePaths))
            requireUtf8Path(path);
    }
}

std::optional<JobInputs::Sizes> JobInputs::likelySizes() const
{
    if (!m_referenceSize || !m_totalQuerySize)
        return std::nullopt;
    return Sizes{static_cast<std::uint64_t>(m_referenceSize->likelyBytes),
                 static_cast<std::uint64_t>(m_totalQuerySize->likelyBytes)};
}

std::size_t JobInputs::readAheadBytes() const
{
    const auto reference = static_cast<std::uint64_t>(m_referenceSize.value_or(InputSize()).likelyBytes);
    return std::max<std::uint64_t>(2 * batchBytes(m_options.gpuMemoryBytes),
                                   std::min(reference, MemoryPlan{usableMemoryBytes()}.readAheadBytes()));
}

SequenceReader::Options JobInputs::readerOptions(const std::optional<InputSize>& size) const
{
    SequenceReader::Options options;
    options.size = size.value_or(InputSize());
    options.wantsChecksum = m_context.wantsResult;
    options.isOnlyDna = m_options.isOnlyDna;
    options.stop = m_context.stop;
    return options;
}

InputFile JobInputs::finish(const SequenceReader& reader) const
{
    if (reader.hasSkippedDashes())
        m_context.notify(
            {false,
             QString("The dashes in %1 were skipped. Positions count only its bases.").arg(reader.name())});
    return reader.describe();
}

SequenceSet JobInputs::readReference()
{
    SequenceReader::Options options = readerOptions(m_referenceSize);
    options.batchBytes = std::numeric_limits<std::size_t>::max();
    options.limits = {
        std::min<std::uint64_t>(maxReferenceBases, MemoryPlan{usableMemoryBytes()}.mostReferenceBases()),
        maxReferenceRecordBases};
    options.genes = m_options.referenceGenes;
    options.progress = [this](qint64 bytesRead) {
        m_context.progress({readReferencePhase,
                            m_referenceSize ? std::optional(shareOf(bytesRead, m_referenceSize->storedBytes))
                                            : std::nullopt});
    };
    options.progress(0);
    SequenceReader reader(m_options.referencePath, options);
    SequenceSet reference = reader.next().value_or(SequenceSet()); // A file with no record throws.
    NameChecker(reader.name(), m_context).check(reference.records.names);
    m_referenceFile = finish(reader);
    m_isReferencePlain = !reader.hasSkippedDashes() && !reader.mayHaveGenes();
    return reference;
}

std::shared_ptr<Reference> JobInputs::packedReference(bool onlyAcgt)
{
    const QFileInfo file(m_options.referencePath);
    const KeptReference::Key key{file.absoluteFilePath() + '\n' + file.canonicalFilePath(),
                                 file.size(),
                                 file.lastModified(),
                                 file.metadataChangeTime(),
                                 m_options.isOnlyDna,
                                 onlyAcgt};
    if (const auto* kept = std::any_cast<KeptReference>(m_context.kept);
        kept != nullptr && kept->key == key) {
        NameChecker(m_options.referencePath, m_context).check(kept->reference->records.names);
        m_referenceFile = kept->file;
        return kept->reference;
    }
    if (m_context.kept)
        m_context.kept->reset();

    // A file that has only just been written could change again within one tick of its clock.
    const bool isSettled = file.lastModified().secsTo(QDateTime::currentDateTimeUtc()) > 2;
    auto reference = std::make_shared<Reference>(readReference(), onlyAcgt, m_context.stop);
    if (m_context.kept != nullptr && m_referenceSize && m_isReferencePlain && isSettled &&
        MemoryPlan{usableMemoryBytes()}.isWorthKeeping(reference->letters.size())) {
        reference->isKept = true;
        *m_context.kept = KeptReference{key, reference, m_referenceFile};
    }
    return reference;
}

void JobInputs::readQueriesInto(Channel<ReadQueries>& channel, PhaseLog& log)
{
    while (auto queries = log.measure("Read the queries", [&] { return nextQueries(); })) {
        const std::size_t sizeBytes = queries->sizeBytes();
        channel.push(std::move(*queries), sizeBytes);
    }
    channel.close();
}

std::optional<ReadQueries> JobInputs::nextQueries()
{
    while (m_queryFiles.size() < m_options.queryPaths.size()) {
        if (!m_queryReader)
            openNextQuery();
        std::optional<SequenceSet> sequences = m_queryReader->next();
        const qint64 bytesRead = m_bytesOfEarlierQueries + m_queryReader->storedBytesRead();
        if (sequences) {
            sequences->records.genomeStarts.assign(static_cast<std::size_t>(m_queryFiles.size()), 0);
            m_queryNames->check(sequences->records.names);
            const double end = shareOf(bytesRead, m_totalQuerySize.value_or(InputSize()).storedBytes);
            return ReadQueries{std::move(*sequences),
                               {std::exchange(m_shareRead, end), end, m_totalQuerySize.has_value()},
                               m_queryReader->takeTags()};
        }
        m_bytesOfEarlierQueries = bytesRead;
        m_queryFiles << finish(*std::exchange(m_queryReader, nullptr));
    }
    return std::nullopt;
}

void JobInputs::openNextQuery()
{
    const qsizetype index = m_queryFiles.size();
    SequenceReader::Options options = readerOptions(m_querySizes[static_cast<std::size_t>(index)]);
    options.batchBytes = batchBytes(m_options.gpuMemoryBytes);
    options.keepsQualities = m_options.keepsQualities;
    options.keepsTags = m_keepsTags;
    options.limits.recordBases = maxQueryRecordBases;
    m_queryReader = std::make_unique<SequenceReader>(m_options.queryPaths[index], options);
    if (m_readGroups != nullptr && index == 0)
        gatherReadGroups();
    nameReadGroups();
    if (m_queryNames && m_options.needsDistinctNames)
        m_queryNames->goOnTo(m_queryReader->name());
    else
        m_queryNames = std::make_unique<NameChecker>(m_queryReader->name(), m_context);
}

/// A header comes before all records. A pipe can be read only once, and only in its turn.
void JobInputs::gatherReadGroups()
{
    m_readGroups->add(m_queryReader->samHeader());
    for (std::size_t index = 1; index < m_querySizes.size(); ++index) {
        if (!m_querySizes[index])
            continue;
        TextSource source(m_options.queryPaths[static_cast<qsizetype>(index)], false, m_context.stop);
        BamExtras bam;
        decoderFor(source, &bam);
        m_readGroups->add(bam.header);
    }
    m_readGroups->close();
}

void JobInputs::nameReadGroups()
{
    const ReadGroups::Ids ids =
        m_readGroups ? m_readGroups->add(m_queryReader->samHeader()) : ReadGroups::Ids();
    for (const auto& [id, given] : ids) {
        const QString group = QString("The read group %1 of %2").arg(id.c_str(), m_queryReader->name());
        if (given.empty())
            m_context.notify({true, group + " is left out, because the header was written before this pipe "
                                            "was read. Give it as a file."});
        else if (given != id)
            m_context.notify(
                {false,
                 group + QString(" is written as %1, because another group has its ID.").arg(given.c_str())});
    }
    // If a header has groups, SAM allows no others.
    const bool allowsOthers = m_readGroups != nullptr && m_readGroups->lines().empty();
    m_queryReader->setGroups([ids, allowsOthers](const std::string& id) {
        if (const auto found = ids.find(id); found != ids.end())
            return found->second;
        return allowsOthers ? id : std::string();
    });
}

} // namespace warpbench::genome
