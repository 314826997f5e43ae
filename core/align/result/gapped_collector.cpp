#include "core/align/result/gapped_collector.h"

#include "core/align/result/gapped_store.h"

namespace warpbench::align {

using namespace genome;

OneToOneSummary sumOneToOne(std::span<const Placement> placements, const std::vector<bool>& isOneToOne,
                            std::span<const uint32_t> unknownBases)
{
    OneToOneSummary sums;
    std::vector<Placement> kept;
    for (std::size_t index = 0; index < placements.size(); ++index) {
        if (isOneToOne[index]) {
            sums.counts += kept.emplace_back(placements[index]).counts;
            sums.unknownBases += unknownBases[index];
        }
    }
    sums.alignments = kept.size();
    sums.breakpoints = Breakpoints::among(kept);
    return sums;
}

void GappedCollector::add(const AlignedBlock& block, std::span<const Placement> placements)
{
    std::vector<Match> matches;
    std::vector<uint32_t> queryLengths;
    std::string letters;
    for (std::size_t index = 0; index < placements.size(); ++index) {
        Placement& placed = m_placements.emplace_back(placements[index]);
        placed.query.record += m_recordsBefore;
        matches.push_back({placed.reference.record, placed.reference.begin, placed.query.record,
                           placed.query.begin, placed.reference.length() & 0x7fffffff,
                           placed.isReverse ? 1U : 0U});
        queryLengths.push_back(placed.query.length());
        m_unknownBases.push_back(appendDifferingLetters(block.paths[index], *block.batch, letters));
    }
    m_common.add(block, matches, queryLengths);
    m_recordsBefore += block.batch->records().count();
    if (m_context.keepBlock)
        storeEdits(block.paths, letters, m_context);
}

/// Returns how many of its mismatches are no substitutions, because a letter is not A, C, G or T.
uint32_t GappedCollector::appendDifferingLetters(const Path& path, const QueryBatch& batch,
                                                 std::string& letters) const
{
    const QueryStrand strand = batch.strandAt(path.query);
    uint32_t unknown = 0;
    uint64_t reference = path.reference;
    uint32_t query = path.query;
    for (const Edit edit : path.edits) {
        for (uint32_t base = 0; edit.kind() != EditKind::Match && base < edit.length(); ++base) {
            if (edit.kind() != EditKind::Insertion)
                letters += toUpper(m_reference.letters[reference + base]);
            if (edit.kind() != EditKind::Deletion)
                letters += batch.letterAt(strand, query + base);
            if (edit.kind() == EditKind::Mismatch && !isSubstitution(letters.end()[-2], letters.back()))
                ++unknown;
        }
        reference += edit.referenceLength();
        query += edit.queryLength();
    }
    return unknown;
}

Summary GappedCollector::finish(const std::vector<bool>& isOneToOne)
{
    if (m_context.keepBlock) {
        storeOneToOne(isOneToOne, m_context);
        storeReferenceLetters(m_reference, m_placements, m_context);
    }

    Summary summary = m_common.summary();
    summary.isGapped = true;
    summary.oneToOne = sumOneToOne(m_placements, isOneToOne, m_unknownBases);
    return summary;
}

} // namespace warpbench::align
