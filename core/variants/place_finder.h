#pragma once

#include "core/align/view/plot_layout.h"
#include "core/variants/tables.h"

namespace warpbench::variants {

/// An event in both genomes. Positions count from 0, and contigs among those of all queries.
struct EventMark {
    qsizetype row; ///< Among the run's events.
    QString kind;
    std::uint32_t record;
    std::uint32_t position;
    std::uint32_t contig;
    std::uint32_t contigPosition;
};

/// Ties a saved run's rows to its alignments.
class PlaceFinder {
public:
    PlaceFinder(std::shared_ptr<const align::MatchSet> set, const Run& run);

    const QString& referenceName() const { return m_referenceName; }
    const QList<Haplotype>& haplotypes() const { return m_haplotypes; }
    std::optional<std::uint32_t> recordNamed(const QString& name) const;

    /// The sample's longest alignment at that place, or else its nearest, and the offset in that.
    std::optional<std::pair<std::size_t, std::uint32_t>> find(const Rows::Place& place) const;

    std::vector<EventMark> marksOf(qsizetype haplotype) const;

    /// Of only its file's contigs and alignments, in the reference's order. Records that align nowhere are
    /// kept, since a plasmid that was gained or lost is a difference too.
    std::shared_ptr<const align::PlotLayout> layoutOf(qsizetype haplotype) const;

    std::span<const std::uint64_t> densityOf(qsizetype haplotype) const;
    const EventRow& event(qsizetype row) const { return m_lists.events[row]; }

private:
    std::shared_ptr<const align::MatchSet> m_set;
    QString m_referenceName;
    QList<Haplotype> m_haplotypes;
    Lists m_lists;
    QHash<QString, std::uint32_t> m_records;
};

} // namespace warpbench::variants
