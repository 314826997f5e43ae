#include "core/variants/place_finder.h"

#include "core/align/job_settings.h"
#include "core/project/block_codec.h"

namespace warpbench::variants {
namespace {

QHash<QString, std::uint32_t> byName(const genome::RecordTable& records, std::uint32_t first,
                                     std::uint32_t count)
{
    QHash<QString, std::uint32_t> numbers;
    for (std::uint32_t record = first; record < first + count; ++record)
        numbers.insert(records.displayName(record), record);
    return numbers;
}

bool isOf(const align::Match& match, const Haplotype& haplotype)
{
    return match.queryRecord - haplotype.firstRecord < haplotype.records;
}

} // namespace

PlaceFinder::PlaceFinder(std::shared_ptr<const align::MatchSet> set, const Run& run)
    : m_set(std::move(set)),
      m_referenceName(align::genomeName(run.request.settings["reference"].toString())),
      m_haplotypes(decode<Calls>(run.result["variants"]).haplotypes),
      m_lists(decode<Lists>(run.bulk)),
      m_records(byName(m_set->reference, 0, m_set->reference.count()))
{
    requireIntact(!m_haplotypes.isEmpty() && std::ranges::all_of(m_haplotypes, [&](const Haplotype& one) {
        return std::uint64_t{one.firstRecord} + one.records <= m_set->query.count();
    }));
}

std::optional<std::uint32_t> PlaceFinder::recordNamed(const QString& name) const
{
    return m_records.contains(name) ? std::optional(m_records[name]) : std::nullopt;
}

std::optional<std::pair<std::size_t, std::uint32_t>> PlaceFinder::find(const Rows::Place& place) const
{
    // The haplotypes that were found in one file are named after its sample.
    auto haplotype = std::ranges::find(m_haplotypes, place.sample, &Haplotype::name);
    if (haplotype == m_haplotypes.end())
        haplotype = std::ranges::find(m_haplotypes, place.sample + ".1", &Haplotype::name);
    const std::optional<std::uint32_t> record = recordNamed(place.record);
    const std::int64_t wanted = std::int64_t{place.position} - 1;
    std::optional<std::pair<std::size_t, std::uint32_t>> found;
    constexpr std::int64_t farthest = 1000;
    std::pair<std::int64_t, std::int64_t> best{farthest, 0};
    for (std::size_t index = 0; index < m_set->matches.size(); ++index) {
        const align::Match& match = m_set->matches[index];
        if (match.referenceRecord != record || (haplotype != m_haplotypes.end() && !isOf(match, *haplotype)))
            continue;
        const std::int64_t offset =
            std::clamp<std::int64_t>(wanted - match.referenceStart, 0, match.length - 1);
        if (const std::pair rank{std::abs(match.referenceStart + offset - wanted),
                                 -std::int64_t{match.length}};
            rank < best) {
            best = rank;
            found = {index, static_cast<std::uint32_t>(offset)};
        }
    }
    return found;
}

std::vector<EventMark> PlaceFinder::marksOf(qsizetype haplotype) const
{
    const Haplotype& own = m_haplotypes[haplotype];
    const QHash<QString, std::uint32_t> contigs = byName(m_set->query, own.firstRecord, own.records);
    std::vector<EventMark> marks;
    for (qsizetype row = 0; row < m_lists.events.size(); ++row) {
        if (const EventRow& one = event(row);
            one.sample == own.name && m_records.contains(one.record) && contigs.contains(one.contig))
            marks.push_back({row, one.kind, m_records[one.record], std::max(one.start, 1U) - 1,
                             contigs[one.contig], one.contigPosition});
    }
    return marks;
}

std::shared_ptr<const align::PlotLayout> PlaceFinder::layoutOf(qsizetype haplotype) const
{
    auto own = std::make_shared<align::MatchSet>();
    own->reference = m_set->reference;
    own->hasAlignments = true;
    const Haplotype& sample = m_haplotypes[haplotype];
    for (std::uint32_t record = sample.firstRecord; record < sample.firstRecord + sample.records; ++record)
        own->query.append(m_set->query.displayName(record).toStdString(), m_set->query.length(record));
    for (std::size_t index = 0; index < m_set->matches.size(); ++index) {
        if (isOf(m_set->matches[index], sample)) {
            own->matches.emplace_back(m_set->matches[index]).queryRecord -= sample.firstRecord;
            own->alignments.emplace_back().query.end = m_set->queryLength(index);
        }
    }
    return std::make_shared<const align::PlotLayout>(
        own, align::LayoutOptions{.sortsContigs = true, .coloursByStrand = true});
}

std::span<const std::uint64_t> PlaceFinder::densityOf(qsizetype haplotype) const
{
    return haplotype < m_lists.density.size() ? std::span(m_lists.density[haplotype])
                                              : std::span<const std::uint64_t>();
}

} // namespace warpbench::variants
