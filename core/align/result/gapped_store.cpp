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
constexpr const char* qualitySeries = "mapping.quality";
constexpr std::array countSeries{std::pair("mapping.identical", &EditCounts::identical),
                                 std::pair("mapping.mismatched", &EditCounts::mismatched),
                                 std::pair("mapping.inserted", &EditCounts::inserted),
                                 std::pair("mapping.deleted", &EditCounts::deleted),
                                 std::pair("mapping.insertions", &EditCounts::insertions),
                                 std::pair("mapping.deletions", &EditCounts::deletions)};
constexpr const char* referenceSeries = "reference.letters";
constexpr std::array gapSeries{std::pair("reference.gap", &AlignmentSet::referenceGaps),
                               std::pair("query.gap", &AlignmentSet::queryGaps)};

/// `encode` is given the bounds of each block.
QList<QByteArray> encodeBlocks(std::size_t size, const std::stop_token& stop,
                               const std::function<QByteArray(std::size_t, std::size_t)>& encode)
{
    std::vector<QByteArray> blocks(divideRoundingUp(size, blockSize));
    parallelChunks(size, blockSize, stop, [&](std::size_t begin, std::size_t end) {
        blocks[begin / blockSize] = encode(begin, end);
    });
    return {blocks.begin(), blocks.end()};
}

void storeBlocks(const char* series, const QList<QByteArray>& blocks, const JobContext& context)
{
    for (const QByteArray& block : blocks)
        context.keepBlock(series, block);
}

void storeNumbers(const char* series, std::span<const uint32_t> numbers, const JobContext& context)
{
    const auto encode = [&](std::size_t begin, std::size_t end) {
        return encodeColumn(numbers.subspan(begin, end - begin));
    };
    storeBlocks(series, encodeBlocks(numbers.size(), context.stop, encode), context);
}

std::vector<uint32_t> loadNumbers(const Project& project, qint64 runId, const char* series,
                                  const std::stop_token& stop)
{
    std::vector<uint32_t> numbers;
    for (const QByteArray& block : project.blocksToLoad(runId, series)) {
        throwIfStopped(stop);
        std::ranges::copy(decodeColumn(block), std::back_inserter(numbers));
    }
    return numbers;
}

/// Hands each alignment its edits and letters in turn.
class EditLoader {
public:
    EditLoader(const Project& project, qint64 runId, const std::stop_token& stop)
        : m_edits(loadNumbers(project, runId, editSeries, stop))
    {
        for (const QByteArray& block : project.blocksToLoad(runId, letterSeries))
            m_letters += decodeBytes(block).toStdString();
    }

    void operator()(Alignment& alignment, uint32_t editCount)
    {
        requireIntact(m_firstEdit + editCount <= m_edits.size());
        while (alignment.edits.size() < editCount)
            alignment.counts.add(alignment.edits.emplace_back(Edit{m_edits[m_firstEdit++]}));
        const uint64_t letterCount = alignment.counts.errors() + alignment.counts.mismatched;
        requireIntact(m_firstLetter + letterCount <= m_letters.size());
        alignment.letters =
            m_letters.substr(std::exchange(m_firstLetter, m_firstLetter + letterCount), letterCount);
    }

private:
    std::vector<uint32_t> m_edits;
    std::string m_letters;
    std::size_t m_firstEdit = 0;
    std::size_t m_firstLetter = 0;
};

} // namespace

void storeEdits(std::span<const Alignment> alignments, const JobContext& context)
{
    std::vector<uint32_t> counts;
    std::vector<uint32_t> edits;
    std::string letters;
    for (const Alignment& alignment : alignments) {
        counts.push_back(static_cast<uint32_t>(alignment.edits.size()));
        std::ranges::transform(alignment.edits, std::back_inserter(edits), &Edit::bits);
        letters += alignment.letters;
    }
    storeNumbers(editCountSeries, counts, context);
    storeNumbers(editSeries, edits, context);
    const auto encode = [&](std::size_t begin, std::size_t end) {
        return encodeBytes({&letters[begin], &letters[end]});
    };
    storeBlocks(letterSeries, encodeBlocks(letters.size(), context.stop, encode), context);
}

void storeCountsAndQualities(std::span<const Alignment> alignments, const JobContext& context)
{
    std::vector<uint32_t> numbers(alignments.size());
    std::ranges::transform(alignments, numbers.begin(), &Alignment::quality);
    storeNumbers(qualitySeries, numbers, context);
    for (const auto& [series, count] : countSeries) {
        std::ranges::transform(alignments, numbers.begin(), [count = count](const Alignment& one) {
            return static_cast<uint32_t>(one.counts.*count);
        });
        storeNumbers(series, numbers, context);
    }
}

void storeRest(const AlignmentSet& set, const QList<QByteArray>& referenceBlocks, const JobContext& context)
{
    std::vector<uint32_t> numbers;
    std::ranges::transform(set.alignments, std::back_inserter(numbers), &Alignment::isOneToOne);
    storeNumbers(oneToOneSeries, numbers, context);
    for (const auto& [series, gaps] : gapSeries) {
        numbers.clear();
        for (const RecordRange& run : (set.*gaps).runs)
            numbers.insert(numbers.end(), {run.record, run.begin, run.end});
        storeNumbers(series, numbers, context);
    }
    storeBlocks(referenceSeries, referenceBlocks, context);
}

QList<QByteArray> referenceBlocksOf(const Reference& reference, std::span<const Alignment> alignments,
                                    const std::stop_token& stop)
{
    std::vector<bool> isAligned(divideRoundingUp(reference.letters.size(), blockSize));
    for (const Alignment& alignment : alignments) {
        const uint64_t start = reference.records.starts[alignment.reference.record];
        for (uint64_t block = (start + alignment.reference.begin) / blockSize;
             block * blockSize < start + alignment.reference.end; ++block)
            isAligned[block] = true;
    }
    return encodeBlocks(reference.letters.size(), stop, [&](std::size_t begin, std::size_t end) {
        std::string letters(&reference.letters[begin], isAligned[begin / blockSize] ? end - begin : 0);
        std::ranges::transform(letters, letters.begin(), toUpper);
        return encodeBytes(letters);
    });
}

void loadAlignments(const Project& project, qint64 runId, MatchSet& set, const std::stop_token& stop)
{
    set.alignments.resize(set.matches.size());
    const auto loadEach = [&](const char* series, const std::function<void(Alignment&, uint32_t)>& take) {
        const std::vector<uint32_t> numbers = loadNumbers(project, runId, series, stop);
        requireIntact(numbers.size() == set.alignments.size());
        for (std::size_t index = 0; index < numbers.size(); ++index)
            take(set.alignments[index], numbers[index]);
    };
    if (set.hasQualities)
        loadEach(qualitySeries,
                 [](Alignment& one, uint32_t quality) { one.quality = static_cast<std::uint8_t>(quality); });
    else
        loadEach(oneToOneSeries, [](Alignment& one, uint32_t is) { one.isOneToOne = is != 0; });
    if (set.hasEdits) {
        loadEach(editCountSeries, EditLoader(project, runId, stop));
    } else {
        for (const auto& [series, count] : countSeries)
            loadEach(series,
                     [count = count](Alignment& one, uint32_t number) { one.counts.*count = number; });
    }
    for (std::size_t index = 0; Alignment & alignment : set.alignments) {
        const Match& match = set.matches[index++];
        const uint64_t queryEnd = match.queryStart + alignment.counts.queryLength();
        requireIntact(alignment.counts.identical > 0 && alignment.counts.referenceLength() == match.length &&
                      queryEnd <= set.query.length(match.queryRecord));
        alignment.reference = {match.referenceRecord, match.referenceStart,
                               match.referenceStart + match.length};
        alignment.query = {match.queryRecord, match.queryStart, static_cast<uint32_t>(queryEnd)};
        alignment.isReverse = match.isReverse != 0;
    }
    for (const auto& [series, gaps] : gapSeries) {
        const std::vector<uint32_t> numbers = loadNumbers(project, runId, series, stop);
        for (std::size_t index = 0; index + 2 < numbers.size(); index += 3)
            (set.*gaps).runs.push_back({numbers[index], numbers[index + 1], numbers[index + 2]});
    }
    set.referenceBlocks = project.blocks(runId, referenceSeries);
}

char ReferenceLetters::at(uint32_t record, uint32_t offset)
{
    const uint64_t position = m_set.reference.starts[record] + offset;
    if (const auto index = static_cast<qsizetype>(position / blockSize); index != m_index) {
        requireIntact(index < m_set.referenceBlocks.size());
        m_letters = decodeBytes(m_set.referenceBlocks[index]);
        m_index = index;
    }
    const auto inBlock = static_cast<qsizetype>(position % blockSize);
    requireIntact(inBlock < m_letters.size());
    return m_letters.at(inBlock);
}

} // namespace warpbench::align
