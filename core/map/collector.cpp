#include "core/map/collector.h"

#include "core/align/result/gapped_store.h"

#include <cmath>

namespace warpbench::map {

using namespace genome;

namespace {

constexpr std::size_t mostListed = 1000;

void count(std::vector<std::uint64_t>& bins, double bin)
{
    const auto index = static_cast<std::size_t>(bin);
    bins.resize(std::max(bins.size(), index + 1));
    ++bins[index];
}

} // namespace

Collector::Collector(const RecordTable& reference, Gaps gaps, align::Kept kept, bool isOfReads,
                     const JobContext& context)
    : m_reference(reference), m_context(context), m_kept(kept), m_matches(reference, context, gaps)
{
    constexpr uint64_t depthBins = 1000;
    m_set.referenceGaps = std::move(gaps);
    m_mapping.isOfReads = isOfReads;
    m_distributions.depthBinBases = reference.totalLength() / depthBins + 1;
    m_distributions.depthBases.resize(
        divideRoundingUp(reference.totalLength(), m_distributions.depthBinBases));
    constexpr uint32_t mostColours = 6;
    for (uint32_t record = 0; reference.count() <= mostColours && record < reference.count(); ++record)
        m_distributions.referenceRecords.push_back({reference.displayName(record), reference.length(record)});
}

void Collector::add(const RecordTable& queries, std::span<const Alignment> alignments, const Gaps& gaps)
{
    const uint32_t firstRecord = m_matches.beginQueries(queries, gaps);
    m_matches.add(alignments);
    auto alignment = alignments.begin();
    for (uint32_t record = 0; record < queries.count(); ++record) {
        const auto isOwn = [&] { return alignment != alignments.end() && alignment->query.record == record; };
        addRecord(queries, record, isOwn() ? &*alignment : nullptr);
        for (; isOwn(); ++alignment) {
            const EditCounts& counts = alignment->counts;
            m_mapping.identicalBases += counts.identical;
            m_mapping.differences += counts.mismatched + counts.insertions + counts.deletions;
            addDepth(alignment->reference);
        }
    }
    if (!m_context.keepBlock)
        return;
    align::storeCountsAndQualities(alignments, m_context);
    for (const RecordRange& run : gaps.runs)
        m_set.queryGaps.runs.emplace_back(run).record += firstRecord;
    if (m_kept == align::Kept::Edits) {
        align::storeEdits(alignments, m_context);
        for (const Alignment& one : alignments)
            m_set.alignments.emplace_back().reference = one.reference;
    }
}

void Collector::addRecord(const RecordTable& queries, uint32_t record, const Alignment* best)
{
    const uint32_t length = queries.length(record);
    count(best ? m_distributions.mappedLengths : m_distributions.unmappedLengths,
          Distributions::lengthBinsPerDoubling * std::log2(std::max(1U, length)));
    if (best) {
        ++m_mapping.mappedRecords;
        m_mapping.confidentRecords += best->quality >= 30 && best->quality != Alignment::noQuality ? 1 : 0;
        count(m_distributions.identities,
              (1 - best->counts.gapCompressedIdentity()) / Distributions::identityBinWidth);
        return;
    }
    m_distributions.longestUnmapped.push_back({queries.displayName(record), length});
    if (m_distributions.longestUnmapped.size() > 8 * mostListed)
        keepLongestUnmapped();
}

void Collector::addDepth(const RecordRange& range)
{
    const uint64_t width = m_distributions.depthBinBases;
    const uint64_t begin = m_reference.starts[range.record] - range.record - 1 + range.begin;
    const uint64_t end = begin + range.length();
    for (uint64_t bin = begin / width; bin * width < end; ++bin)
        m_distributions.depthBases[bin] += std::min(end, (bin + 1) * width) - std::max(begin, bin * width);
    m_mapping.alignedBases += range.length();
}

void Collector::keepLongestUnmapped()
{
    std::vector<NamedLength>& records = m_distributions.longestUnmapped;
    std::ranges::stable_sort(records, std::greater(), &NamedLength::length);
    records.resize(std::min(records.size(), mostListed));
}

void Collector::finish(const QList<FileMethod>& files, const QList<align::Timing>& timings,
                       const QList<QByteArray>& referenceBlocks, Run& run)
{
    if (m_context.keepBlock)
        align::storeRest(m_set, referenceBlocks, m_context);
    keepLongestUnmapped();
    m_mapping.files = files;
    align::Summary summary = m_matches.finish();
    summary.timings = timings;
    summary.kept = m_kept;
    run.result = summary.toJson();
    run.result["mapping"] = encode(m_mapping);
    run.bulk = encodeFields(m_distributions);
}

} // namespace warpbench::map
