#include "core/trace/analysis/summary.h"

#include "core/trace/cupti_names.h"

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
    double nestedNs = 0;

    void add(const Durations& other)
    {
        count += other.count;
        totalNs += other.totalNs;
        shortestNs = std::min(shortestNs, other.shortestNs);
        longestNs = std::max(longestNs, other.longestNs);
        bytes += other.bytes;
        nestedNs += other.nestedNs;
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
                                durations.bytes,
                                durations.nestedNs};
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

void addFailures(const Trace& trace, Span span, const EventTest& test, Summary& summary)
{
    std::map<std::pair<std::uint32_t, int>, qsizetype> places;
    for (const EventIndex index :
         inTimeOrder(trace, span, lanesOf(Lane::Type::Calls), [&](const Event& call) {
             return call.status == Status::Failed && (!test || test(call));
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

/// A function that calls itself takes its time only once.
void discountNesting(const Trace& trace, Span span, const EventTest& test, std::vector<Durations>& ofActions)
{
    std::vector<std::pair<const Lane*, std::int64_t>> coveredUntil(trace.texts.size());
    for (const Lane& lane : trace.lanes) {
        if (lane.type != Lane::Type::Ranges)
            continue;
        for (const EventIndex index : eventsOfLanes(trace, span, {&lane}, test)) {
            const Event& range = trace.events[index];
            auto& [owner, untilNs] = coveredUntil[trace.actionOf(range).name];
            if (std::exchange(owner, &lane) != &lane)
                untilNs = 0;
            const auto nestedNs =
                static_cast<double>(std::clamp<std::int64_t>(untilNs - range.startNs, 0, range.durationNs));
            ofActions[range.action].totalNs -= nestedNs;
            ofActions[range.action].nestedNs += nestedNs;
            untilNs = std::max(untilNs, range.endNs());
        }
    }
}

std::uint64_t unrecordedLaunches(const Trace& trace, Span span)
{
    if (std::ranges::count(trace.actions, Kind::Kernel, &Action::kind) > 0)
        return 0;
    return inTimeOrder(trace, span, lanesOf(Lane::Type::Calls),
                       [&](const Event& call) {
                           const std::string_view name = trace.nameOf(call);
                           return call.status == Status::Done &&
                                  name.find("Launch") != std::string_view::npos &&
                                  name.find("HostFunc") == std::string_view::npos;
                       })
        .size();
}

void addBusyTime(const Trace& trace, Span span, const EventTest& test, Summary& summary)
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
        for (const Span& busy : busySpans(trace, span, isOfGpu, test))
            summary.busyNs += static_cast<double>(busy.lengthNs());
    }
    summary.gpuCount = gpus.size();
    summary.busyNs = std::round(summary.busyNs / static_cast<double>(std::max<std::size_t>(1, gpus.size())));
}

} // namespace

Summary summarise(const Trace& trace, Span span, const EventTest& test)
{
    std::vector<Durations> ofActions(trace.actions.size());
    for (const Row& row : trace.rows) {
        for (const Event& event : trace.eventsIn(row, span)) {
            if (test && !test(event))
                continue;
            const auto durationNs = static_cast<double>(event.durationNs);
            ofActions[event.action].add({1, durationNs, durationNs, durationNs});
        }
    }
    discountNesting(trace, span, test, ofActions);
    Summary summary;
    summary.unrecordedLaunches = unrecordedLaunches(trace, span);
    summary.durationNs = span.lengthNs();
    summary.peakMemoryBytes = static_cast<double>(MemoryUse(trace.memory).peakIn(span));
    std::set<std::uint32_t> processes;
    for (const Lane& lane : trace.lanes) {
        if (lane.type == Lane::Type::Ranges)
            processes.insert(lane.process);
    }
    summary.rangeProcesses = processes.size() > 1 ? processes.size() : 0;
    addTotals(trace, ofActions, summary);
    addFailures(trace, span, test, summary);
    addBusyTime(trace, span, test, summary);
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
