#include "core/align/result/gapped_collector.h"

#include "core/align/result/gapped_store.h"
#include "core/genome/call/breakpoints.h"
#include "core/genome/call/one_to_one.h"

namespace warpbench::align {

using namespace genome;

void findOneToOne(AlignmentSet& set, bool findsHaplotypes, const JobContext& context)
{
    const std::vector<uint32_t> groups = groupRecords(set.alignments, set.query, findsHaplotypes);
    if (std::ranges::any_of(groups, std::identity()))
        context.notify(
            {false, QString(areOfSeveralGenomes(set.alignments, set.query)
                                ? "The query files align to the same parts of the reference, so each is "
                                  "taken as a genome of its own."
                                : "The query covers much of the reference twice, so it is taken as two "
                                  "haplotypes.") +
                        " The differences are those of all of them, added up."});
    keepOneToOne(set.alignments, groups);
}

GappedCollector::GappedCollector(const RecordTable& reference, Gaps gaps, bool areOneToOne,
                                 const JobContext& context)
    : m_context(context), m_areOneToOne(areOneToOne), m_matches(reference, context, gaps)
{
    m_set.reference = reference;
    m_set.referenceGaps = std::move(gaps);
}

void GappedCollector::add(const RecordTable& queries, std::vector<Alignment> alignments, const Gaps& gaps)
{
    m_matches.beginQueries(queries, gaps);
    m_matches.add(alignments);
    if (m_context.keepBlock)
        storeEdits(alignments, m_context);

    if (!m_areOneToOne)
        markQueryCover(alignments);
    for (Alignment& alignment : alignments) {
        if (!alignment.isOneToOne) { // The copies of repeats have nearly all the edits of a large genome.
            alignment.edits = std::vector<Edit>();
            std::string().swap(alignment.letters);
        }
    }
    m_set.append(queries, std::move(alignments), gaps);
}

Summary GappedCollector::finish(const QList<QByteArray>& referenceBlocks)
{
    if (!m_areOneToOne)
        findOneToOne(m_set, true, m_context);
    if (m_context.keepBlock)
        storeRest(m_set, referenceBlocks, m_context);

    const std::vector<Segment> segments = oneToOneSegments(m_set);
    OneToOneSummary sums{countDifferences(m_set, segments)};
    sums.alignments =
        static_cast<uint64_t>(std::ranges::count(m_set.alignments, true, &Alignment::isOneToOne));
    const std::array byKind{&sums.inversions,     &sums.relocations,   &sums.translocations,
                            &sums.longInsertions, &sums.longDeletions, &sums.replacements};
    for (const Breakpoint& breakpoint : findBreakpoints(m_set, segments))
        ++*byKind.at(static_cast<std::size_t>(breakpoint.kind));
    Summary summary = m_matches.finish();
    summary.oneToOne = sums;
    return summary;
}

} // namespace warpbench::align
