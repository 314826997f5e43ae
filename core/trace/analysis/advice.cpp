#include "core/trace/analysis/advice.h"

#include "core/base/units.h"
#include "core/trace/analysis/advice_rules.h"
#include "core/trace/structure/breakdown.h"
#include "core/trace/structure/structure.h"

namespace warpbench::trace {
namespace {

std::optional<Advice> memoryNeverFreed(const Trace& trace)
{
    const auto keepsPool = [](const Process& process) {
        return !process.libraries.filter("c10_cuda").isEmpty();
    };
    if (!trace.isComplete || trace.unfreedBytes == 0 || std::ranges::any_of(trace.processes, keepsPool))
        return std::nullopt;
    const auto allocated =
        std::ranges::count_if(trace.memory, [](const MemoryChange& change) { return change.bytes > 0; });

    return Advice{
        "never_freed",
        "Memory is never freed",
        QString("%1 in %2 of %3 was still held when the program ended.")
            .arg(formatBytes(static_cast<std::uint64_t>(trace.unfreedBytes)), formatCount(trace.unfreedCount),
                 formatCount(allocated, "allocation", "allocations")),
        "If the memory in use keeps growing, that is a leak: free what each round allocates. If it levels "
        "off it is harmless.",
        0,
        {0, trace.durationNs}};
}

using Rule = std::optional<Advice> (*)(const Trace&, const GpuActivity&);

QList<Rule> hostRules()
{
    return {idleGaps, launchBound, syncInLoop, allocationInLoop};
}

/// The advice that is given already, with that of these rules and of those about the GPU's own work.
QList<Advice> completed(QList<Advice> all, QList<Rule> rules, const Trace& trace, Span span)
{
    constexpr double leastShare = 0.02;
    const GpuActivity activity(trace, span);
    rules << pageableCopies << tinyCopies << heavyLocalMemory << lowOccupancy;
    for (const Rule rule : rules) {
        const std::optional<Advice> advice = rule(trace, activity);
        if (advice && advice->stakeNs > leastShare * activity.workingNs())
            all << *advice;
    }
    std::ranges::stable_sort(all, std::greater(), &Advice::stakeNs);
    if (const std::optional<Advice> advice = memoryNeverFreed(trace);
        advice && span.endNs >= trace.durationNs)
        all << *advice;
    return all;
}

} // namespace

QList<Advice> adviceFor(const Trace& trace, Span span)
{
    return completed({}, hostRules(), trace, span);
}

QList<Advice> adviceFor(const Structure& structure, const Breakdown& breakdown)
{
    const Trace& trace = structure.trace();
    // A loop of bare calls has no more to say by its steps, and may be only a small part of its program.
    const bool isNamed =
        std::ranges::count(trace.actions, Role::Operator, &Action::role) > 0 || breakdown.typical.isMarked();
    if (breakdown.typical.regularCount == 0 || !isNamed)
        return completed(communicationAdvice(trace, breakdown), hostRules(), trace, allTime);
    return completed(stepAdvice(structure, breakdown), {}, trace, allTime);
}

std::optional<EventIndex> subjectOf(const Advice& advice, const Structure& structure)
{
    const Trace& trace = structure.trace();
    const LaneTest isOfRank = lanesOfRank(structure, advice.rank);
    const auto isWork = [&](const Lane& lane) { return lane.type == Lane::Type::Stream && isOfRank(lane); };
    const std::vector<EventIndex> same = inTimeOrder(
        trace, advice.example, isWork, [&](const Event& event) { return event.span() == advice.example; });
    if (!same.empty())
        return same.front();
    if (!advice.rank && structure.ranks().size() > 1)
        return std::nullopt;
    return fillerOf(trace, advice.example, {Lane::Type::Stream, Lane::Type::Calls, Lane::Type::Ranges},
                    isOfRank);
}

} // namespace warpbench::trace
