#include "core/align/result/result_collector.h"

#include "core/align/result/match_store.h"
#include "core/base/error.h"
#include "core/base/parallel.h"

#include <cmath>

namespace warpbench::align {

using namespace genome;

namespace {

/// They are equally wide on a logarithmic axis, four to each doubling.
std::vector<LengthBin> emptyBins()
{
    constexpr int binsPerDoubling = 4;
    const auto edge = [](int step) {
        return static_cast<uint64_t>(std::ceil(std::exp2(1.0 * step / binsPerDoubling)));
    };
    std::vector<LengthBin> bins(32UL * binsPerDoubling);
    std::ranges::generate(bins, [&, step = 0]() mutable {
        ++step;
        return LengthBin{edge(step - 1), edge(step), 0};
    });
    return bins;
}

/// Gaps are covered from the start and taken off in the end, so that it makes no difference if alignments
/// cross them.
uint64_t cover(const Gaps& gaps, const RecordTable& records, Coverage& coverage)
{
    uint64_t bases = 0;
    for (const RecordRange& run : gaps.runs) {
        coverage.add(records.starts[run.record] + run.begin, run.length());
        bases += run.length();
    }
    return bases;
}

std::uint8_t binOf(const std::vector<LengthBin>& bins, uint32_t length)
{
    return static_cast<std::uint8_t>(std::ranges::upper_bound(bins, length, {}, &LengthBin::below) -
                                     bins.begin());
}

} // namespace

ResultCollector::ResultCollector(const RecordTable& reference, const JobContext& context, const Gaps& gaps)
    : m_reference(reference), m_context(context), m_referenceCoverage(reference.starts.back())
{
    m_summary.reference = {reference.count(), reference.totalLength(), 0,
                           cover(gaps, reference, m_referenceCoverage)};
    m_summary.lengths = emptyBins();
    for (uint32_t length = 0; length < 4096; ++length)
        m_binOfShortLength.push_back(binOf(m_summary.lengths, length));
    if (context.keepBlock)
        storeReferenceRecords(reference, context);
}

uint32_t ResultCollector::beginQueries(const RecordTable& queries, const Gaps& gaps)
{
    endQueries();
    m_queries = &queries;
    m_queryCoverage = std::make_unique<Coverage>(queries.starts.back());
    m_firstRecord = static_cast<uint32_t>(m_summary.query.records);
    m_summary.query.records += queries.count();
    m_summary.query.unknownBases += cover(gaps, queries, *m_queryCoverage);
    m_summary.query.bases += queries.totalLength();
    m_summary.queryFileRecords.resize(queries.genomeStarts.size() + 1);
    for (uint32_t record = 0; record < queries.count(); ++record)
        ++m_summary.queryFileRecords[queries.genomeOf(record)];
    if (m_context.keepBlock) {
        if (m_summary.query.records > std::numeric_limits<uint32_t>::max())
            throw InputError("A saved run can hold at most 4,294,967,295 query records.");
        storeQueryRecords(queries, m_context);
    }
    return m_firstRecord;
}

void ResultCollector::endQueries()
{
    if (m_queryCoverage)
        m_summary.query.coveredBases += m_queryCoverage->coveredCount();
}

void ResultCollector::add(std::span<const Match> matches, std::span<const Alignment> alignments)
{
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
            m_queryCoverage->add(m_queries->starts[match.queryRecord - m_firstRecord] + match.queryStart,
                                 alignments.empty() ? match.length : alignments[index++].query.length());
    };
    const auto store = [&] {
        if (m_context.keepBlock)
            storeMatches(matches, m_context);
    };
    const std::array<std::function<void()>, 4> tasks{store, coverReference, coverQuery,
                                                     [&] { countLengths(matches); }};
    parallelFor(tasks.size(), [&](std::size_t task) { tasks[task](); });
}

void ResultCollector::add(std::span<const Alignment> alignments)
{
    std::vector<Match> matches;
    matches.reserve(alignments.size());
    for (const Alignment& one : alignments)
        matches.push_back({one.reference.record, one.reference.begin, m_firstRecord + one.query.record,
                           one.query.begin, one.reference.length() & 0x7fffffff, one.isReverse ? 1U : 0U});
    add(matches, alignments);
}

void ResultCollector::countLengths(std::span<const Match> matches)
{
    for (const Match& match : matches) {
        const bool isShort = match.length < m_binOfShortLength.size();
        ++m_summary
              .lengths[isShort ? m_binOfShortLength[match.length] : binOf(m_summary.lengths, match.length)]
              .count;
        m_summary.reverseMatches += match.isReverse;
        m_summary.longest = std::max<uint64_t>(m_summary.longest, match.length);
    }
    m_summary.matches += matches.size();
}

Summary ResultCollector::finish()
{
    endQueries();
    m_summary.reference.coveredBases = m_referenceCoverage.coveredCount() - m_summary.reference.unknownBases;
    m_summary.query.coveredBases -= m_summary.query.unknownBases;
    std::erase_if(m_summary.lengths, [](const LengthBin& bin) { return bin.count == 0; });
    return m_summary;
}

} // namespace warpbench::align
