#include "core/align/view/plot_layout.h"

#include "core/base/parallel.h"

#include <cmath>
#include <limits>
#include <numeric>

namespace warpbench::align {

using namespace genome;

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

std::vector<GenomeAxis::Slot> inFileOrder(const RecordTable& records)
{
    std::vector<GenomeAxis::Slot> order(records.count());
    for (uint32_t record = 0; record < records.count(); ++record)
        order[record] = {record, false};
    return order;
}

/// Hiding everything would leave no axis, so with no matches nothing is hidden.
void dropUnmatched(std::vector<GenomeAxis::Slot>& order, const MatchSet& set, uint32_t Match::* record)
{
    std::vector<bool> isMatched(order.size());
    for (const Match& match : set.matches)
        isMatched[match.*record] = true;
    if (!set.matches.empty())
        std::erase_if(order, [&](const GenomeAxis::Slot& slot) { return !isMatched[slot.record]; });
}

/// A record goes where its longest match is, which a repeat rarely decides, and faces as most of its
/// matched bases do. Those with no match go last.
void followReference(std::vector<GenomeAxis::Slot>& order, const MatchSet& set, const GenomeAxis& reference)
{
    struct Evidence {
        double position = infinity;
        std::int64_t forwardExcess = 0;
        uint32_t longest = 0;
    };
    std::vector<Evidence> evidence(set.query.count());
    for (const Match& match : set.matches) {
        Evidence& record = evidence[match.queryRecord];
        record.forwardExcess += match.isReverse ? -std::int64_t{match.length} : std::int64_t{match.length};
        if (match.length > record.longest) {
            record.longest = match.length;
            record.position = reference.position(match.referenceRecord, match.referenceStart);
        }
    }
    for (GenomeAxis::Slot& slot : order)
        slot.isFlipped = evidence[slot.record].forwardExcess < 0;
    std::ranges::stable_sort(order, {},
                             [&](const GenomeAxis::Slot& slot) { return evidence[slot.record].position; });
}

GenomeAxis layOutReference(const MatchSet& set, LayoutOptions options)
{
    std::vector<GenomeAxis::Slot> order = inFileOrder(set.reference);
    if (options.hidesUnmatched)
        dropUnmatched(order, set, &Match::referenceRecord);
    return {set.reference, std::move(order)};
}

GenomeAxis layOutQuery(const MatchSet& set, LayoutOptions options, const GenomeAxis& reference)
{
    std::vector<GenomeAxis::Slot> order = inFileOrder(set.query);
    if (options.hidesUnmatched)
        dropUnmatched(order, set, &Match::queryRecord);
    if (options.sortsContigs)
        followReference(order, set, reference);
    return {set.query, std::move(order)};
}

Interval joined(Interval a, Interval b)
{
    return {std::min(a.begin, b.begin), std::max(a.end, b.end)};
}

} // namespace

std::optional<Segment> Segment::clippedTo(const Region& view) const
{
    // Each edge of the view trims one end. These are all distances along x.
    const double slope = region.y.size() / region.x.size();
    const double below = (view.y.begin - region.y.begin) / slope;
    const double above = (region.y.end - view.y.end) / slope;
    const double head = std::max({0.0, view.x.begin - region.x.begin, isFalling ? above : below});
    const double tail = std::max({0.0, region.x.end - view.x.end, isFalling ? below : above});
    if (head + tail > region.x.size())
        return std::nullopt;
    return Segment{{{region.x.begin + head, region.x.end - tail},
                    {region.y.begin + slope * (isFalling ? tail : head),
                     region.y.end - slope * (isFalling ? head : tail)}},
                   isFalling,
                   identity};
}

PlotLayout::PlotLayout(std::shared_ptr<const MatchSet> set, LayoutOptions options)
    : m_set(std::move(set)),
      m_showsIdentity(m_set->hasIdentities && !options.coloursByStrand),
      m_referenceAxis(layOutReference(*m_set, options)),
      m_queryAxis(layOutQuery(*m_set, options, m_referenceAxis)),
      m_runBounds(divideRoundingUp(m_set->matches.size(), runSize))
{
    parallelChunks(m_set->matches.size(), runSize, {}, [&](std::size_t begin, std::size_t end) {
        Region bounds = segment(begin).region;
        for (std::size_t index = begin; index < end; ++index) {
            const Region region = segment(index).region;
            bounds = {joined(bounds.x, region.x), joined(bounds.y, region.y)};
        }
        m_runBounds[begin / runSize] = bounds;
    });
}

std::optional<std::size_t> PlotLayout::matchIn(const Region& area) const
{
    const double centreX = std::midpoint(area.x.begin, area.x.end);
    const double centreY = std::midpoint(area.y.begin, area.y.end);
    std::optional<std::size_t> nearest;
    double nearestDistance = infinity;
    for (std::size_t run = 0; run < runCount(); ++run) {
        forEachInRun(run, area, [&](std::size_t index, const Segment& whole) {
            const std::optional<Segment> part = whole.clippedTo(area);
            if (!part)
                return;
            const Region& at = part->region;
            const double distance =
                std::hypot((std::midpoint(at.x.begin, at.x.end) - centreX) / area.x.size(),
                           (std::midpoint(at.y.begin, at.y.end) - centreY) / area.y.size());
            if (distance < nearestDistance) {
                nearestDistance = distance;
                nearest = index;
            }
        });
    }
    return nearest;
}

} // namespace warpbench::align
