#include "core/map/mapper.h"

#include "core/base/parallel.h"
#include "core/job/phase_log.h"
#include "core/map/selection.h"

#include <algorithm>

namespace warpbench::map {

using namespace genome;

namespace {

/// The stretches of a record that are long enough to try again, or the whole of it.
void appendUnaligned(const QueryBatch& batch, uint32_t record, std::span<const Alignment> alignments,
                     std::vector<RecordRange>& ranges)
{
    constexpr uint32_t shortest = 500;
    QueryClaims claims;
    for (const Alignment& alignment : alignments) {
        if (alignment.role != Alignment::Role::Secondary)
            claims.claim({alignment.query.begin, alignment.query.end}, 0);
    }
    const QueryStrand strand = batch.strand(record);
    const StrandView bases{batch.text().words().data(), strand.start};
    for (const QuerySpan free : claims.freeIn({0, strand.length})) {
        uint32_t known = 0; // A scaffold's gap is not worth a second index.
        for (uint32_t offset = free.begin; offset < free.end && known < shortest; ++offset)
            known += bases.base(offset) < unknownBit ? 1 : 0;
        if (known >= shortest || alignments.empty())
            ranges.push_back({record, free.begin, free.end});
    }
}

/// Sensitive seeds find a relative of nearly any repeat, which is not where it belongs.
void dropFaint(std::vector<Alignment>& alignments, const RecordRange& range, const Method& method)
{
    const int32_t enough =
        method.leftoverScore * method.leftovers.value_or(method.preset).align.scores.bases.match;
    std::erase_if(alignments, [&](const Alignment& alignment) {
        return alignment.score < enough &&
               3 * uint64_t{alignment.query.length()} < 2 * uint64_t{range.length()};
    });
}

} // namespace

Method Method::of(const Preset& preset, bool isChosen, double weakShare, uint32_t secondaries)
{
    if (preset.seeding == Seeding::Sensitive)
        return {preset.suitedTo(weakShare), std::nullopt, secondaries};
    // A read that matches only distantly is likelier to be another organism's. A contig may hold anything,
    // but what is left of a close genome also has many faint relatives, which are not where it belongs.
    if (!isChosen || preset.isForReads)
        return {preset, preset, secondaries, 150};
    Preset distant = presetNamed("distant").suitedTo(weakShare);
    distant.align.minScore =
        preset.align.minScore / preset.align.scores.bases.match * distant.align.scores.bases.match;
    return {preset, distant, secondaries, 700};
}

std::vector<Alignment> Mapper::map(const QueryBatch& batch, const Method& method) const
{
    std::vector<RecordRange> ranges;
    ranges.reserve(batch.records().count());
    for (uint32_t record = 0; record < batch.records().count(); ++record)
        ranges.push_back({record, 0, batch.records().length(record)});
    std::vector<std::vector<Alignment>> found =
        mapRanges(batch, ranges, method.preset, method.preset.seeding, method.secondaries);

    ranges.clear();
    for (uint32_t record = 0; method.leftovers && record < found.size(); ++record)
        appendUnaligned(batch, record, found[record], ranges);
    if (method.leftovers && !ranges.empty()) {
        std::vector<std::vector<Alignment>> later =
            mapRanges(batch, ranges, *method.leftovers, Seeding::Sensitive, method.secondaries);
        for (std::size_t range = 0; range < ranges.size(); ++range) {
            dropFaint(later[range], ranges[range], method);
            for (Alignment& alignment : later[range]) {
                std::vector<Alignment>& earlier = found[alignment.query.record];
                alignment.rank = earlier.empty() ? 0 : earlier.back().rank + 1;
                earlier.push_back(std::move(alignment));
            }
        }
    }

    std::vector<Alignment> all;
    for (std::vector<Alignment>& some : found)
        std::ranges::move(some, std::back_inserter(all));
    return all;
}

std::vector<std::vector<Alignment>> Mapper::mapRanges(const QueryBatch& batch,
                                                      std::span<const RecordRange> ranges,
                                                      const Preset& preset, Seeding seeding,
                                                      uint32_t secondaries) const
{
    const std::vector<ChainedQuery> queries = chain(batch, ranges, preset, seeding, secondaries);
    const PhaseLog::Scope scope(m_log, "Align the bases");
    const AlignmentTexts texts{m_reference, batch};
    std::vector<std::vector<ChainAlignment>> aligned =
        alignChains(queries, texts, preset.align, m_backend.align, m_stop);
    std::vector<std::vector<Alignment>> selected(queries.size());
    parallelEach(queries.size(), m_stop, [&](std::size_t query) {
        selected[query] = selectAlignments(std::move(aligned[query]), queries[query], texts,
                                           {preset.align, seeding == Seeding::Sensitive, secondaries});
    });
    return selected;
}

std::vector<ChainedQuery> Mapper::chain(const QueryBatch& batch, std::span<const RecordRange> ranges,
                                        const Preset& preset, Seeding seeding, uint32_t secondaries) const
{
    Tiling tiling;
    std::vector<ChainedQuery> queries;
    std::vector<std::size_t> firstRuns{0};
    std::vector<uint32_t> recordOfRun;
    for (const RecordRange& range : ranges) {
        const uint32_t start = batch.strand(range.record).start;
        tiling.add(start + range.begin, start + range.end);
        queries.push_back({range});
        firstRuns.push_back(tiling.runs.size());
        recordOfRun.resize(tiling.runs.size(), range.record);
    }

    const int32_t match = preset.align.scores.bases.match;
    const uint32_t drift = seeding == Seeding::Noisy ? 12 : 0;
    // A chain that has less than a fifth of what its alignment needs is not worth the try.
    const int32_t minScore =
        std::max(preset.align.minScore / 5, (preset.seeding == Seeding::Sensitive ? 22 : 40) * match);
    std::vector<std::vector<ScoredChain>> chains(tiling.runs.size());
    for (const Volume& volume : m_reference.volumes) {
        const AnchorRuns anchors = m_log.measure("Index, seed and link", [&] {
            return m_backend.anchors->find({volume.text,
                                            batch.text(),
                                            tiling,
                                            preset.seedRules(seeding, m_reference.records.totalLength()),
                                            {match, 5000, drift}},
                                           m_stop);
        });
        const PhaseLog::Scope scope(m_log, "Choose the chains");
        parallelEach(chains.size(), m_stop, [&](std::size_t run) {
            const QueryStrand record = batch.strand(recordOfRun[run]);
            const LinkedAnchors linked{
                anchors[run], m_reference.records, volume.start, {record.start, record.end()}};
            std::ranges::move(traceChains(linked, minScore), std::back_inserter(chains[run]));
        });
    }

    const PhaseLog::Scope scope(m_log, "Choose the chains");
    parallelEach(queries.size(), m_stop, [&](std::size_t index) {
        ChainedQuery& query = queries[index];
        for (std::size_t run = firstRuns[index]; run < firstRuns[index + 1]; ++run)
            std::ranges::move(chains[run], std::back_inserter(query.chains));
        query.chains = joinChains(std::move(query.chains), {match, preset.longestIndel, drift});
        // The best place is known only once its close rivals are aligned, whether they are kept or not.
        query.choice = chooseChains(query.chains, std::max(secondaries, 5U), match);
    });
    return queries;
}

void Mapper::keepIndexesFor(const Method& method) const
{
    const auto shapeOf = [&](Seeding seeding) {
        return method.preset.seedRules(seeding, m_reference.records.totalLength()).shape;
    };
    m_backend.anchors->keepIndexes(std::array{shapeOf(method.preset.seeding), shapeOf(Seeding::Sensitive)});
}

} // namespace warpbench::map
