#include "core/align/result/gapped_store.h"

#include "core/base/error.h"
#include "core/base/parallel.h"
#include "core/project/block_codec.h"
#include "core/project/project.h"

namespace warpbench::align {

using namespace genome;

namespace {

constexpr std::size_t blockSize = 1 << 20;

constexpr const char* editCountSeries = "gapped.edit_count";
constexpr const char* editSeries = "gapped.edit";
constexpr const char* letterSeries = "gapped.letters";
constexpr const char* oneToOneSeries = "gapped.is_one_to_one";
constexpr const char* referenceSeries = "reference.letters";

/// `encode` is given the bounds of each block.
void storeSeries(const char* series, std::size_t size, const JobContext& context,
                 const std::function<QByteArray(std::size_t, std::size_t)>& encode)
{
    std::vector<QByteArray> blocks(divideRoundingUp(size, blockSize));
    parallelChunks(size, blockSize, context.stop, [&](std::size_t begin, std::size_t end) {
        blocks[begin / blockSize] = encode(begin, end);
    });
    for (const QByteArray& block : blocks)
        context.keepBlock(series, block);
}

void storeNumbers(const char* series, std::span<const uint32_t> numbers, const JobContext& context)
{
    storeSeries(series, numbers.size(), context, [&](std::size_t begin, std::size_t end) {
        return encodeColumn(numbers.subspan(begin, end - begin));
    });
}

template <typename Number>
std::vector<Number> loadNumbers(const Project& project, qint64 runId, const char* series,
                                const std::stop_token& stop)
{
    std::vector<Number> numbers;
    for (const QByteArray& block : project.blocksToLoad(runId, series)) {
        throwIfStopped(stop);
        for (const uint32_t number : decodeColumn(block))
            numbers.push_back({number});
    }
    return numbers;
}

} // namespace

void storeEdits(std::span<const Path> paths, std::string_view letters, const JobContext& context)
{
    std::vector<uint32_t> counts;
    std::vector<uint32_t> edits;
    for (const Path& path : paths) {
        counts.push_back(static_cast<uint32_t>(path.edits.size()));
        std::ranges::transform(path.edits, std::back_inserter(edits), &Edit::bits);
    }
    storeNumbers(editCountSeries, counts, context);
    storeNumbers(editSeries, edits, context);
    storeSeries(letterSeries, letters.size(), context, [&](std::size_t begin, std::size_t end) {
        return encodeBytes(letters.substr(begin, end - begin));
    });
}

void storeOneToOne(const std::vector<bool>& isOneToOne, const JobContext& context)
{
    storeNumbers(oneToOneSeries, std::vector<uint32_t>(isOneToOne.begin(), isOneToOne.end()), context);
}

void storeReferenceLetters(const Reference& reference, std::span<const Placement> placements,
                           const JobContext& context)
{
    std::vector<bool> isAligned(divideRoundingUp(reference.letters.size(), blockSize));
    for (const Placement& placement : placements) {
        const uint64_t start = reference.records.starts[placement.reference.record];
        for (uint64_t block = (start + placement.reference.begin) / blockSize;
             block * blockSize < start + placement.reference.end; ++block)
            isAligned[block] = true;
    }
    storeSeries(referenceSeries, reference.letters.size(), context, [&](std::size_t begin, std::size_t end) {
        std::string letters(&reference.letters[begin], isAligned[begin / blockSize] ? end - begin : 0);
        std::ranges::transform(letters, letters.begin(), toUpper);
        return encodeBytes(letters);
    });
}

void copyEdits(const Project& project, qint64 runId, const JobContext& context)
{
    for (const char* series : {editCountSeries, editSeries, letterSeries}) {
        for (const QByteArray& block : project.blocks(runId, series))
            context.keepBlock(series, block);
    }
}

void storeReferenceBlocks(const QList<QByteArray>& blocks, const JobContext& context)
{
    for (const QByteArray& block : blocks)
        context.keepBlock(referenceSeries, block);
}

GappedDetails loadGappedDetails(const Project& project, qint64 runId, const Alignment& alignment,
                                const std::stop_token& stop)
{
    GappedDetails details;
    details.edits = loadNumbers<Edit>(project, runId, editSeries, stop);
    for (const QByteArray& block : project.blocksToLoad(runId, letterSeries))
        details.letters += decodeBytes(block).toStdString();
    details.referenceBlocks = project.blocks(runId, referenceSeries);
    const auto editCounts = loadNumbers<uint32_t>(project, runId, editCountSeries, stop);
    const auto isOneToOne = loadNumbers<uint32_t>(project, runId, oneToOneSeries, stop);
    requireIntact(editCounts.size() == alignment.matches.size() && isOneToOne.size() == editCounts.size());

    uint64_t firstEdit = 0;
    uint64_t firstLetter = 0;
    for (std::size_t index = 0; index < editCounts.size(); ++index) {
        requireIntact(firstEdit + editCounts[index] <= details.edits.size());
        const EditCounts counts =
            EditCounts::of(std::span(details.edits).subspan(firstEdit, editCounts[index]));
        const Match& match = alignment.matches[index];
        requireIntact(counts.identical > 0 && counts.referenceLength() == match.length &&
                      match.queryStart + counts.queryLength() <= alignment.query.lengths[match.queryRecord]);
        details.matches.push_back(
            {counts, firstEdit, firstLetter, editCounts[index], isOneToOne[index] != 0});
        firstEdit += editCounts[index];
        firstLetter += counts.errors() + counts.mismatched;
    }
    requireIntact(firstLetter == details.letters.size());
    return details;
}

ReferenceLetters::ReferenceLetters(const Alignment& alignment)
    : m_blocks(alignment.gapped.referenceBlocks), m_starts{1}
{
    for (const uint32_t length : alignment.reference.lengths)
        m_starts.push_back(m_starts.back() + length + 1);
}

char ReferenceLetters::at(uint32_t record, uint32_t offset)
{
    const uint64_t position = m_starts[record] + offset;
    if (const auto index = static_cast<qsizetype>(position / blockSize); index != m_index) {
        requireIntact(index < m_blocks.size());
        m_letters = decodeBytes(m_blocks[index]);
        m_index = index;
    }
    const auto inBlock = static_cast<qsizetype>(position % blockSize);
    requireIntact(inBlock < m_letters.size());
    return m_letters.at(inBlock);
}

} // namespace warpbench::align
