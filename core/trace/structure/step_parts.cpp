#include "core/trace/cupti_names.h"
#include "core/trace/structure/breakdown_parts.h"

#include <QRegularExpression>

namespace warpbench::trace {
namespace {

/// A longer gap is put down to the host's own work, and a shorter one to launching.
constexpr std::int64_t shortGapNs = 100'000;

/// A GPU takes up to this long between kernels that are queued already, whatever the host does.
constexpr std::int64_t queuedGapNs = 3000;

constexpr std::int64_t clockErrorNs = 50'000;

/// What keeps the GPU idle while the host is in this call or range.
std::optional<Part> causeOf(const Trace& trace, const Action& action)
{
    static const QRegularExpression loading(
        R"((?i)data.?load|load.?(data|batch)|(get|next|fetch).?batch|IteratorGetNext)");
    static const QRegularExpression allocation("Malloc|Alloc|Free|HostRegister|MemCreate|MemMap|MemUnmap");
    static const QRegularExpression wait("Synchronize|MemcpyDtoH");
    if (!isCall(action.kind) && action.kind != Kind::Range)
        return std::nullopt;
    const QString name = toQString(trace.texts[action.name]);
    if (action.kind == Kind::Range) {
        // A whole loop may run inside a function or a file that is named for its loader.
        if (name.contains(loading) && (action.role == Role::Plain || name.endsWith("__next__")))
            return Part::DataLoading;
        return name.startsWith("Optimizer.") ? std::optional(Part::Optimizer) : std::nullopt;
    }
    if (name.contains(allocation))
        return Part::Allocation;
    if (name.contains(wait))
        return Part::Wait;
    return name.contains("Memcpy") ? std::optional(Part::CopyCalls) : std::nullopt;
}

/// A wait lets the GPU run dry. Without it the host would have been further on, by as long as it waited, and
/// the gaps that follow would have been filled until that lead was used up.
std::vector<Span> gapsAfter(std::vector<Span> waits, const SpanSet& idle)
{
    std::ranges::sort(waits, {}, &Span::endNs);
    std::vector<Span> gaps;
    std::int64_t leadNs = 0;
    auto wait = waits.begin();
    for (const Span gap : idle.spans()) {
        std::int64_t fromNs = gap.beginNs;
        for (; wait != waits.end() && wait->endNs < gap.endNs; ++wait) {
            // A long wait may seem to end just before the work does, since host and GPU have their own
            // clocks.
            if (wait->endNs + (wait->lengthNs() > shortGapNs ? clockErrorNs : 0) < gap.beginNs)
                continue;
            const std::int64_t endNs = std::max(wait->endNs, gap.beginNs);
            gaps.push_back({std::max(gap.beginNs, wait->beginNs), endNs});
            if (wait->beginNs < gap.beginNs) {
                leadNs = std::max(leadNs, gap.beginNs - wait->beginNs);
                fromNs = endNs;
            }
        }
        const std::int64_t filledNs = std::min(leadNs, gap.endNs - fromNs);
        gaps.push_back({fromNs, fromNs + filledNs});
        leadNs -= filledNs;
    }
    return gaps;
}

std::vector<Span> gapsOf(const SpanSet& idle, std::int64_t leastNs, std::int64_t mostNs)
{
    std::vector<Span> gaps;
    std::ranges::copy_if(idle.spans(), std::back_inserter(gaps),
                         [&](Span gap) { return gap.lengthNs() >= leastNs && gap.lengthNs() <= mostNs; });
    return gaps;
}

/// The calls that fetch a result from the GPU, and so wait for it.
std::unordered_set<EventIndex> readsOf(const Structure& structure, const Rank& rank)
{
    const Trace& trace = structure.trace();
    std::unordered_set<EventIndex> reads;
    for (const EventIndex index : rank.work) {
        const Event& work = trace.events[index];
        if (trace.actionOf(work).kind == Kind::Copy && directionOf(trace.nameOf(work)) == Direction::FromGpu)
            reads.insert(structure.parentOf(index));
    }
    return reads;
}

} // namespace

std::array<SpanSet, Parts::keys.size()> divideTime(const Structure& structure, const Rank& rank,
                                                   const SpanSet& waitsForRanks)
{
    const Trace& trace = structure.trace();
    std::array<std::vector<Span>, Parts::keys.size()> claims;
    const auto claimsOf = [&](Part part) -> std::vector<Span>& {
        return claims.at(static_cast<std::size_t>(part));
    };

    const std::vector<bool> isCollective = collectiveActions(trace);
    for (const EventIndex index : rank.work) {
        const Event& work = trace.events[index];
        const Part ofKernel = isCollective[work.action] ? Part::Communication : Part::Computing;
        claimsOf(trace.actionOf(work).kind == Kind::Kernel ? ofKernel : Part::Copies).push_back(work.span());
    }
    const std::unordered_set<EventIndex> reads = readsOf(structure, rank);
    claimsOf(Part::OtherRank) = waitsForRanks.spans();

    std::vector<std::optional<Part>> causes;
    causes.reserve(trace.actions.size());
    for (const Action& action : trace.actions)
        causes.push_back(causeOf(trace, action));
    for (const std::size_t row : rank.rows) {
        for (const Event& event : trace.eventsIn(trace.rows[row])) {
            if (const std::optional<Part> cause = causes[event.action])
                claimsOf(reads.contains(trace.indexOf(event)) ? Part::Wait : *cause).push_back(event.span());
        }
    }
    claimsOf(Part::Host) = {allTime};

    std::array<SpanSet, Parts::keys.size()> division;
    SpanSet rest({allTime});
    SpanSet stalled;
    for (std::size_t index = 0; index < division.size(); ++index) {
        const auto part = static_cast<Part>(index);
        if (part == Part::DataLoading) { // All that is left is idle.
            stalled = SpanSet(gapsOf(rest, queuedGapNs + 1, farthestNs));
            claimsOf(Part::Launches) = gapsOf(rest, 0, shortGapNs);
            // A blocking copy to the GPU waits for the work before it too.
            std::vector<Span> waits = claimsOf(Part::Wait);
            std::ranges::copy(claimsOf(Part::CopyCalls), std::back_inserter(waits));
            std::ranges::copy(gapsAfter(std::move(waits), stalled), std::back_inserter(claimsOf(Part::Wait)));
        }
        division.at(index) = rest.within(SpanSet(std::move(claims.at(index))));
        if (part >= Part::DataLoading && part <= Part::Wait)
            division.at(index) = division.at(index).within(stalled);
        rest = rest.without(division.at(index));
    }
    return division;
}

} // namespace warpbench::trace
