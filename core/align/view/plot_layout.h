#pragma once

#include "core/align/result/match_set.h"
#include "core/align/view/genome_axis.h"

#include <memory>
#include <optional>

namespace warpbench::align {

struct LayoutOptions {
    bool sortsContigs = false; ///< Orders and flips the query records to follow the reference.
    bool hidesUnmatched = false;
    bool coloursByStrand = false; ///< Exact matches always are.

    /// The contigs of an assembly come in no order, and unsorted they would make only a cloud.
    static LayoutOptions suitedTo(const MatchSet& set)
    {
        const bool isAssembly = set.query.count() > 20;
        return {isAssembly, isAssembly, isAssembly};
    }
};

/// A part of the plot, in bases: the reference runs along x, and the queries along y.
struct Region {
    Interval x;
    Interval y;

    bool overlaps(const Region& other) const
    {
        return x.begin <= other.x.end && other.x.begin <= x.end && y.begin <= other.y.end &&
               other.y.begin <= y.end;
    }
    bool operator==(const Region&) const = default;
};

/// A match as drawn: a diagonal of its region.
struct Segment {
    Region region;
    bool isFalling; ///< A reverse match, or a forward one of a flipped record.
    double identity = 1;

    double yAtBegin() const { return isFalling ? region.y.end : region.y.begin; }
    double yAtEnd() const { return isFalling ? region.y.begin : region.y.end; }

    /// The part of the diagonal that lies in `view`.
    std::optional<Segment> clippedTo(const Region& view) const;
};

/// Where every match of an alignment lies on a dot plot. It never changes, so threads can share it.
class PlotLayout {
public:
    PlotLayout(std::shared_ptr<const MatchSet> set, LayoutOptions options);

    const MatchSet& matchSet() const { return *m_set; }
    bool showsIdentity() const { return m_showsIdentity; }
    const GenomeAxis& referenceAxis() const { return m_referenceAxis; }
    const GenomeAxis& queryAxis() const { return m_queryAxis; }
    Region whole() const { return {{0, m_referenceAxis.length()}, {0, m_queryAxis.length()}}; }

    Segment segment(std::size_t index) const
    {
        const Match& match = m_set->matches[index];
        const double x = m_referenceAxis.position(match.referenceRecord, match.referenceStart);
        const double first = m_queryAxis.position(match.queryRecord, match.queryStart);
        const double last =
            m_queryAxis.position(match.queryRecord, match.queryStart + m_set->queryLength(index));
        return {{{x, x + match.length}, {std::min(first, last), std::max(first, last)}},
                (last < first) != (match.isReverse != 0),
                m_set->identity(index)};
    }

    /// Matches come in query order, so runs of them have small bounds, and most are skipped when zoomed in.
    std::size_t runCount() const { return m_runBounds.size(); }

    /// Calls `visit(index, segment)` for the matches of one run whose regions overlap `view`.
    template <typename Visit>
    void forEachInRun(std::size_t run, const Region& view, const Visit& visit) const
    {
        if (!m_runBounds[run].overlaps(view))
            return;
        const std::size_t end = std::min((run + 1) * runSize, m_set->matches.size());
        for (std::size_t index = run * runSize; index < end; ++index) {
            if (const Segment candidate = segment(index); candidate.region.overlaps(view))
                visit(index, candidate);
        }
    }

    /// The match nearest to the centre of `area` among those that cross it.
    std::optional<std::size_t> matchIn(const Region& area) const;

private:
    static constexpr std::size_t runSize = 1024;

    std::shared_ptr<const MatchSet> m_set;
    bool m_showsIdentity;
    GenomeAxis m_referenceAxis;
    GenomeAxis m_queryAxis;
    std::vector<Region> m_runBounds;
};

} // namespace warpbench::align
