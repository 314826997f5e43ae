#include "core/trace/analysis/summary.h"

#include "core/trace/cupti_names.h"
#include "core/trace/selection.h"

#include <map>
#include <set>

namespace warpbench::trace {
namespace {

struct Durations {
    std::uint64_t count = 0;
    double totalNs = 0;
    double shortestNs = static_cast<double>(farthestNs);
    double longestNs = 0;
    double bytes = 0;

    void add(const Durations& other)
    {
        count += other.count;
        totalNs += other.totalNs;
        shortestNs = std::min(shortestNs, other.shortestNs);
        longestNs = std::max(longestNs, other.longestNs);
        bytes += other.bytes;
    }
};

using Name = std::pair<Kind, std::uint32_t>;

void addCounts(Kind kind, std::string_view name, const Durations& durations, Summary& summary)
{
    summary.calls += isCall(kind) ? durations.count : 0;
    summary.kernels += kind == Kind::Kernel ? durations.count : 0;
    summary.memsets += kind == Kind::Memset ? durations.count : 0;
    summary.ranges += kind == Kind::Range ? durations.count : 0;
    if (kind != Kind::Copy)
        return;
    summary.copies += durations.count;
    const std::array sums{&summary.bytesToGpu, &summary.bytesFromGpu, &summary.bytesOther};
    *sums.at(static_cast<std::size_t>(directionOf(name))) += durations.bytes;
}

void addTotals(const Trace& trace, const std::vector<Durations>& ofActions, Summary& summary)
{
    std::map<Name, Durations> ofNames;
    for (std::size_t index = 0; index < ofActions.size(); ++index) {
        const Action& action = trace.actions[index];
        if (Durations durations = ofActions[index]; durations.count > 0) {
            durations.bytes = static_cast<double>(action.bytes) * static_cast<double>(durations.count);
            ofNames[{action.kind, action.name}].add(durations);
        }
    }
    std::vector<std::pair<Name, Durations>> ranked(ofNames.begin(), ofNames.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.second.totalNs; });

    const auto addTotal = [&](Kind kind, const QString& name, const Durations& durations) {
        summary.totals << Total{kind,
                                name,
                                durations.count,
                                durations.totalNs,
                                durations.shortestNs,
                                durations.longestNs,
                                durations.bytes};
    };
    std::map<Kind, qsizetype> listed;
    std::map<Kind, Durations> others;
    for (const auto& [name, durations] : ranked) {
        addCounts(name.first, trace.texts[name.second], durations, summary);
        if (listed[name.first]++ < Summary::maxNamesOfKind)
            addTotal(name.first, toQString(trace.texts[name.second]), durations);
        else
            others[name.first].add(durations);
    }
    for (const auto& [kind, durations] : others)
        addTotal(kind, "All others", durations);
}

void addFailures(const Trace& trace, Span span, Summary& summary)
{
    std::map<std::pair<std::uint32_t, int>, qsizetype> places;
    for (const EventIndex index : inTimeOrder(trace, span, lanesOf(Lane::Type::Calls), [](const Event& call) {
             return call.status == Status::Failed;
         })) {
        const Event& call = trace.events[index];
        const auto [place, isNew] = places.try_emplace({call.action, call.result}, summary.failures.size());
        if (isNew)
            summary.failures << Failure{toQString(trace.nameOf(call)), outcomeOf(trace, call), call.result, 0,
                                        call.startNs};
        ++summary.failures[place->second].count;
        ++summary.failed;
    }
    summary.failures = summary.failures.mid(0, Summary::maxNamesOfKind);
}

void addBusyTime(const Trace& trace, Span span, Summary& summary)
{
    std::set<std::uint32_t> gpus;
    for (const Lane& lane : trace.lanes) {
        if (lane.type == Lane::Type::Stream)
            gpus.insert(lane.gpu);
    }
    for (const std::uint32_t gpu : gpus) {
        const auto isOfGpu = [gpu](const Lane& lane) {
            return lane.type == Lane::Type::Stream && lane.gpu == gpu;
        };
        for (const Span& busy : busySpans(trace, span, isOfGpu))
            summary.busyNs += static_cast<double>(busy.lengthNs());
    }
    summary.gpuCount = gpus.size();
    summary.busyNs = std::round(summary.busyNs / static_cast<double>(std::max<std::size_t>(1, gpus.size())));
}

} // namespace

Summary summarise(const Trace& trace, Span span)
{
    std::vector<Durations> ofActions(trace.actions.size());
    for (const Row& row : trace.rows) {
        for (const Event& event : trace.eventsIn(row, span)) {
            const auto durationNs = static_cast<double>(event.durationNs);
            ofActions[event.action].add({1, durationNs, durationNs, durationNs});
        }
    }
    Summary summary;
    summary.durationNs = span.lengthNs();
    summary.peakMemoryBytes = static_cast<double>(MemoryUse(trace.memory).peakIn(span));
    addTotals(trace, ofActions, summary);
    addFailures(trace, span, summary);
    addBusyTime(trace, span, summary);
    return summary;
}

QJsonObject Summary::tablesToJson() const
{
    return {{"totals", encode(totals)}, {"failures", encode(failures)}};
}

Summary Summary::fromJson(const QJsonObject& counts, const QJsonObject& tables)
{
    auto summary = decode<Summary>(counts);
    summary.totals = decode<QList<Total>>(tables["totals"]);
    summary.failures = decode<QList<Failure>>(tables["failures"]);
    return summary;
}

} // namespace warpbench::trace
