#include "core/align/result/result_collector.h"

#include "core/align/result/alignment_store.h"
#include "core/base/error.h"
#include "core/base/parallel.h"

namespace warpbench::align {

using namespace genome;

ResultCollector::ResultCollector(const RecordTable& reference, const JobContext& context)
    : m_reference(reference), m_context(context), m_referenceCoverage(reference.starts.back())
{
    m_summary.reference = {reference.count(), reference.totalLength(), 0};
    if (context.keepBlock)
        storeReferenceRecords(reference, context);
}

void ResultCollector::add(const MatchBlock& block, std::span<const Match> matches,
                          std::span<const uint32_t> queryLengths)
{
    const RecordTable& records = block.batch->records();
    if (!m_batchCoverage)
        beginBatch(records);

    const auto coverReference = [&] {
        constexpr std::size_t lookAhead = 16;
        const auto startOf = [&](const Match& match) {
            return m_reference.starts[match.referenceRecord] + match.referenceStart;
        };
        for (std::size_t index = 0; index < matches.size(); ++index) {
            m_referenceCoverage.expect(startOf(matches[std::min(index + lookAhead, matches.size() - 1)]));
            m_referenceCoverage.add(startOf(matches[index]), matches[index].length);
        }
    };
    const auto coverQuery = [&] {
        for (std::size_t index = 0; const Match& match : matches)
            m_batchCoverage->add(records.starts[match.queryRecord - m_recordsBeforeBatch] + match.queryStart,
                                 queryLengths.empty() ? match.length : queryLengths[index++]);
    };
    const auto store = [&] {
        if (m_context.keepBlock)
            storeMatches(matches, m_context);
    };
    const std::array<std::function<void()>, 4> tasks{store, coverReference, coverQuery,
                                                     [&] { countLengths(matches); }};
    parallelFor(tasks.size(), [&](std::size_t task) { tasks[task](); });

    if (block.endsBatch()) {
        m_summary.query.coveredBases += std::exchange(m_batchCoverage, nullptr)->coveredCount();
        m_recordsBeforeBatch += records.count();
    }
}

Summary ResultCollector::summary() const
{
    Summary summary = m_summary;
    summary.reference.coveredBases = m_referenceCoverage.coveredCount();
    summary.lengths = m_lengths.bins();
    return summary;
}

void ResultCollector::beginBatch(const RecordTable& records)
{
    m_batchCoverage = std::make_unique<Coverage>(records.starts.back());
    m_summary.query.records += records.count();
    m_summary.query.bases += records.totalLength();
    if (!m_context.keepBlock)
        return;
    if (m_summary.query.records > std::numeric_limits<uint32_t>::max())
        throw Error(ErrorCode::BadInput, "A saved run can hold at most 4,294,967,295 query records.");
    storeQueryRecords(records, m_context);
}

BulkVector<Match> ResultCollector::resolve(const MatchBlock& block) const
{
    BulkVector<Match> matches(block.matches.size());
    parallelChunks(matches.size(), 1 << 14, m_context.stop, [&](std::size_t begin, std::size_t end) {
        StrandCursor cursor(*block.batch, block.matches[begin].query);
        for (std::size_t index = begin; index < end; ++index) {
            const RawMatch& raw = block.matches[index];
            const QueryStrand& strand = cursor.advanceTo(raw.query);
            const uint32_t record = m_reference.recordAt(raw.reference);
            matches[index] = {record,
                              m_reference.offsetIn(record, raw.reference),
                              m_recordsBeforeBatch + strand.record,
                              strand.forwardOffset(raw.query, raw.length),
                              raw.length & 0x7fffffff,
                              strand.isReverse};
        }
    });
    return matches;
}

void ResultCollector::countLengths(std::span<const Match> matches)
{
    for (const Match& match : matches) {
        m_lengths.add(match.length);
        m_summary.reverseMatches += match.isReverse;
        m_summary.longest = std::max<uint64_t>(m_summary.longest, match.length);
    }
    m_summary.matches += matches.size();
}

} // namespace warpbench::align
