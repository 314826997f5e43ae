#include "core/base/units.h"
#include "core/trace/analysis/advice_rules.h"
#include "core/trace/selection.h"
#include "core/trace/wording.h"

#include <QRegularExpression>

#include <map>

namespace warpbench::trace {
namespace {

/// Fewer repeats than this are not called a loop.
constexpr std::size_t loopCount = 20;

/// A longer gap is put down to the host's own work, and a shorter one to launching.
constexpr std::int64_t shortGapNs = 100'000;

std::vector<EventIndex> callsMatching(const Trace& trace, Span span, const QString& pattern)
{
    const QRegularExpression expression(pattern);
    std::vector<bool> matches;
    matches.reserve(trace.actions.size());
    for (const Action& action : trace.actions)
        matches.push_back(isCall(action.kind) && toQString(trace.texts[action.name]).contains(expression));
    return inTimeOrder(trace, span, lanesOf(Lane::Type::Calls), [&](const Event& call) {
        return matches[call.action] && call.status == Status::Done;
    });
}

QString commonestName(const Trace& trace, std::span<const EventIndex> calls)
{
    std::map<std::string_view, std::size_t> counts;
    for (const EventIndex call : calls)
        ++counts[trace.nameOf(trace.events[call])];
    return toQString(
        std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first);
}

/// A few rounds from the middle, where a loop has settled.
Span middleOf(const Trace& trace, std::span<const EventIndex> calls)
{
    return {trace.events[calls[calls.size() / 2 - 3]].startNs,
            trace.events[calls[calls.size() / 2 + 3]].endNs()};
}

/// Consecutive pieces of GPU work with only short gaps between them.
struct Stretch {
    Span span;
    std::size_t pieces = 0;
    std::int64_t idleNs = 0;
};

} // namespace

std::optional<EventIndex> fillerOf(const Trace& trace, Span span, const std::vector<Lane::Type>& types,
                                   const LaneTest& laneTest)
{
    const auto fillsMost = [&](const Event& event) {
        return !trace.nameOf(event).starts_with("ProfilerStep") &&
               2 * (std::min(event.endNs(), span.endNs) - std::max(event.startNs, span.beginNs)) >
                   span.lengthNs();
    };
    for (const Lane::Type type : types) {
        const auto isWanted = [&](const Lane& lane) {
            return lane.type == type && (!laneTest || laneTest(lane));
        };
        if (const std::vector<EventIndex> found = inTimeOrder(trace, span, isWanted, fillsMost);
            !found.empty())
            return found.back();
    }
    return std::nullopt;
}

QString whatFills(const Trace& trace, Span gap, bool wantsRange, const LaneTest& laneTest)
{
    std::vector types{Lane::Type::Calls, Lane::Type::Ranges};
    if (wantsRange)
        std::ranges::reverse(types);
    const std::optional<EventIndex> filler = fillerOf(trace, gap, types, laneTest);
    if (!filler)
        return "the host was mostly in its own code";
    const Event& event = trace.events[*filler];
    return QString(isCall(trace.actionOf(event).kind) ? "the host was in %1"
                                                      : "the host was in the range '%1'")
        .arg(shortName(trace, event).left(100));
}

std::optional<Advice> idleGaps(const Trace& trace, const GpuActivity& activity)
{
    std::uint64_t count = 0;
    double idleNs = 0;
    Span longest;
    for (std::size_t index = 0; index < activity.gapCount(); ++index) {
        if (const Span gap = activity.gap(index); gap.lengthNs() > shortGapNs) {
            ++count;
            idleNs += static_cast<double>(gap.lengthNs());
            longest = std::ranges::max(longest, gap, {}, &Span::lengthNs);
        }
    }
    if (count == 0)
        return std::nullopt;
    return Advice{
        "idle_gaps",
        "The GPU stands idle",
        QString("It has no work in %1 of over 0.1 ms. During the longest, %2 from %3, %4.")
            .arg(formatCount(count, "gap", "gaps"),
                 formatNanoseconds(static_cast<double>(longest.lengthNs())), formatOffset(longest.beginNs),
                 whatFills(trace, longest)),
        "Do the host's work, such as loading the next batch, while the GPU is still busy with the last. "
        "Gaps that come only at the start are usually libraries loading, and can be ignored.",
        idleNs,
        longest};
}

/// Judged a hundred pieces at a time, so that one long kernel does not hide the small ones around it.
std::optional<Advice> launchBound(const Trace& trace, const GpuActivity& activity)
{
    constexpr std::size_t piecesInStretch = 100;
    const auto isFromGraph = [&](const Event& work) { return trace.actionOf(work).role == Role::InGraph; };
    Stretch current;
    Stretch bound;
    for (std::size_t index = 0; index < activity.gapCount(); ++index) {
        const Span gap = activity.gap(index);
        if (gap.lengthNs() > shortGapNs) {
            current = {};
            continue;
        }
        current = {{current.pieces == 0 ? activity.busy()[index].beginNs : current.span.beginNs, gap.endNs},
                   current.pieces + 1,
                   current.idleNs + gap.lengthNs()};
        if (current.pieces < piecesInStretch)
            continue;
        if (2 * current.idleNs > current.span.lengthNs() &&
            inTimeOrder(trace, current.span, lanesOf(Lane::Type::Stream), isFromGraph).empty())
            bound = {current.span, bound.pieces + current.pieces, bound.idleNs + current.idleNs};
        current = {};
    }
    if (bound.pieces == 0)
        return std::nullopt;
    const auto idleNs = static_cast<double>(bound.idleNs);
    return Advice{
        "launch_bound",
        "Kernels are too short for their launches",
        QString("Over %1 kernels and copies the GPU waits longer than it works, %2 between one and the next.")
            .arg(formatCount(bound.pieces), formatNanoseconds(idleNs / static_cast<double>(bound.pieces))),
        "Give each kernel more to do, by fusing kernels or with larger batches, or capture the sequence in a "
        "CUDA graph. Tracing makes each launch a microsecond or two slower, which is part of this figure.",
        idleNs,
        bound.span};
}

std::optional<Advice> syncInLoop(const Trace& trace, const GpuActivity& activity)
{
    std::vector<EventIndex> draining;
    std::vector<double> gapsNs;
    std::optional<std::size_t> lastGap;
    for (const EventIndex call :
         callsMatching(trace, activity.span(),
                       "Synchronize|^cudaMemcpy(2D|3D|FromSymbol)?(_ptds)?$|^cuMemcpyDtoH(_|$)")) {
        const std::optional<std::size_t> gap = activity.gapAt(trace.events[call].endNs());
        if (gap && std::exchange(lastGap, gap) != gap) {
            draining.push_back(call);
            gapsNs.push_back(static_cast<double>(activity.gap(*gap).lengthNs()));
        }
    }
    if (draining.size() < loopCount)
        return std::nullopt;
    // A gap far longer than the usual one is not the wait's doing.
    std::ranges::sort(gapsNs);
    const double usualNs = gapsNs[gapsNs.size() / 2];
    double idleNs = 0;
    for (const double gapNs : gapsNs)
        idleNs += std::min(gapNs, 10 * usualNs);
    return Advice{
        "sync_in_loop",
        "The host waits for the GPU in a loop",
        QString("The GPU runs dry %1 times while the host waits, most often in %2, and then typically has no "
                "work for %3.")
            .arg(formatCount(draining.size()), commonestName(trace, draining), formatNanoseconds(usualNs)),
        "Wait once after the loop, or queue the next round before waiting for the last. In PyTorch, "
        ".item(), .cpu() and printing a tensor all wait.",
        idleNs,
        middleOf(trace, draining)};
}

std::optional<Advice> allocationInLoop(const Trace& trace, const GpuActivity& activity)
{
    const std::vector<EventIndex> calls = callsMatching(
        trace, activity.span(),
        "^(cuda|cuMem|hip)(Malloc|Alloc|HostAlloc|Free)(Host|Managed|Pitch|3D|Array|3DArray)?(_|$)");
    std::size_t rounds = 0;
    bool wasFree = false;
    double idleNs = 0;
    for (const EventIndex index : calls) {
        const Event& call = trace.events[index];
        const bool isFree = trace.nameOf(call).find("Free") != std::string_view::npos;
        rounds += std::exchange(wasFree, isFree) != isFree && isFree ? 1 : 0;
        idleNs += static_cast<double>(activity.idleNsIn(call.span()));
    }
    if (rounds < loopCount)
        return std::nullopt;
    return Advice{
        "allocation_in_loop",
        "Memory is allocated in a loop",
        QString("Memory is allocated and freed again %1 times, and the GPU is idle for %2 of those calls.")
            .arg(formatCount(rounds), formatNanoseconds(idleNs)),
        "Allocate once and reuse the memory, or use cudaMallocAsync, which keeps a pool and does not wait "
        "for "
        "the GPU as cudaFree does.",
        idleNs,
        middleOf(trace, calls)};
}

} // namespace warpbench::trace
