#include "core/trace/analysis/summary.h"

#include "core/trace/analysis/memory_use.h"
#include "core/trace/cupti_names.h"
#include "core/trace/selection.h"
#include "core/trace/wording.h"

#include <QJsonArray>

#include <map>
#include <set>

namespace warpbench::trace {
namespace {

constexpr std::array countKeys{
    std::pair{"calls", &Summary::calls},       std::pair{"kernels", &Summary::kernels},
    std::pair{"copies", &Summary::copies},     std::pair{"memsets", &Summary::memsets},
    std::pair{"ranges", &Summary::ranges},     std::pair{"failed", &Summary::failed},
    std::pair{"busy_gpus", &Summary::gpuCount}};
constexpr std::array sumKeys{
    std::pair{"gpu_busy_ns", &Summary::busyNs}, std::pair{"bytes_to_gpu", &Summary::bytesToGpu},
    std::pair{"bytes_from_gpu", &Summary::bytesFromGpu}, std::pair{"bytes_other", &Summary::bytesOther},
    std::pair{"peak_memory_bytes", &Summary::peakMemoryBytes}};

struct Tally {
    std::uint64_t count = 0;
    double totalNs = 0;
    double shortestNs = static_cast<double>(farthestNs);
    double longestNs = 0;
    double bytes = 0;

    void add(const Tally& other)
    {
        count += other.count;
        totalNs += other.totalNs;
        shortestNs = std::min(shortestNs, other.shortestNs);
        longestNs = std::max(longestNs, other.longestNs);
        bytes += other.bytes;
    }
};

using Name = std::pair<Kind, std::uint32_t>;

void addCounts(Kind kind, std::string_view name, const Tally& tally, Summary& summary)
{
    summary.calls += isCall(kind) ? tally.count : 0;
    summary.kernels += kind == Kind::Kernel ? tally.count : 0;
    summary.memsets += kind == Kind::Memset ? tally.count : 0;
    summary.ranges += kind == Kind::Range ? tally.count : 0;
    if (kind != Kind::Copy)
        return;
    summary.copies += tally.count;
    const std::array sums{&summary.bytesToGpu, &summary.bytesFromGpu, &summary.bytesOther};
    *sums.at(static_cast<std::size_t>(directionOf(name))) += tally.bytes;
}

void addTotals(const Trace& trace, const std::vector<Tally>& ofActions, Summary& summary)
{
    std::map<Name, Tally> ofNames;
    for (std::size_t index = 0; index < ofActions.size(); ++index) {
        const Action& action = trace.actions[index];
        if (Tally tally = ofActions[index]; tally.count > 0) {
            tally.bytes = static_cast<double>(action.bytes) * static_cast<double>(tally.count);
            ofNames[{action.kind, action.name}].add(tally);
        }
    }
    std::vector<std::pair<Name, Tally>> ranked(ofNames.begin(), ofNames.end());
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& entry) { return entry.second.totalNs; });

    const auto addTotal = [&](Kind kind, const QString& name, const Tally& tally) {
        summary.totals << Total{
            kind, name, tally.count, tally.totalNs, tally.shortestNs, tally.longestNs, tally.bytes};
    };
    std::map<Kind, qsizetype> listed;
    std::map<Kind, Tally> others;
    for (const auto& [name, tally] : ranked) {
        addCounts(name.first, trace.texts[name.second], tally, summary);
        if (listed[name.first]++ < Summary::maxNamesOfKind)
            addTotal(name.first, toQString(trace.texts[name.second]), tally);
        else
            others[name.first].add(tally);
    }
    for (const auto& [kind, tally] : others)
        addTotal(kind, "All others", tally);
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
    std::vector<Tally> ofActions(trace.actions.size());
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

QJsonObject Summary::countsToJson() const
{
    QJsonObject json{{"duration_ns", qint64{durationNs}}};
    for (const auto& [key, count] : countKeys)
        json[key] = static_cast<qint64>(this->*count);
    for (const auto& [key, sum] : sumKeys)
        json[key] = this->*sum;
    return json;
}

QJsonObject Summary::tablesToJson() const
{
    QJsonArray totalList;
    for (const Total& total : totals)
        totalList << QJsonObject{{"kind", kindKey(total.kind)},
                                 {"name", total.name},
                                 {"count", static_cast<qint64>(total.count)},
                                 {"total_ns", total.totalNs},
                                 {"shortest_ns", total.shortestNs},
                                 {"longest_ns", total.longestNs},
                                 {"bytes", total.bytes}};
    QJsonArray failureList;
    for (const Failure& failure : failures)
        failureList << QJsonObject{{"call", failure.call},
                                   {"error", failure.error},
                                   {"code", failure.code},
                                   {"count", static_cast<qint64>(failure.count)},
                                   {"first_ns", qint64{failure.firstNs}}};
    return {{"totals", totalList}, {"failures", failureList}};
}

Summary Summary::fromJson(const QJsonObject& counts, const QJsonObject& tables)
{
    const auto countIn = [](const QJsonValue& value) {
        return static_cast<std::uint64_t>(value.toInteger());
    };
    Summary summary;
    summary.durationNs = counts["duration_ns"].toInteger();
    for (const auto& [key, count] : countKeys)
        summary.*count = countIn(counts[key]);
    for (const auto& [key, sum] : sumKeys)
        summary.*sum = counts[key].toDouble();
    for (const QJsonValue total : tables["totals"].toArray())
        summary.totals << Total{kindWithKey(total["kind"].toString()),
                                total["name"].toString(),
                                countIn(total["count"]),
                                total["total_ns"].toDouble(),
                                total["shortest_ns"].toDouble(),
                                total["longest_ns"].toDouble(),
                                total["bytes"].toDouble()};
    for (const QJsonValue failure : tables["failures"].toArray())
        summary.failures << Failure{failure["call"].toString(), failure["error"].toString(),
                                    failure["code"].toInt(), countIn(failure["count"]),
                                    failure["first_ns"].toInteger()};
    return summary;
}

} // namespace warpbench::trace
