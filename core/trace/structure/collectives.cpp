#include "core/trace/attributes.h"
#include "core/trace/structure/breakdown_parts.h"

#include <QRegularExpression>

#include <map>

namespace warpbench::trace {
namespace {

/// What a collective's name and attributes say.
struct Sort {
    QString name;
    QString group; ///< The same in all ranks that take part.
    double bytes = 0;
};

Sort sortOf(const Trace& trace, const Event& kernel)
{
    static const QRegularExpression known(
        "allreduce|allgather|reducescatter|alltoall|sendrecv|broadcast|reduce|send|recv|dispatch|combine");
    const QJsonObject attributes = attributesIn(trace.texts[kernel.arguments]);
    const QString name = attributes["Collective name"].toString(toQString(trace.nameOf(kernel)));
    const QString found = known.match(name.toLower().remove('_')).captured();
    return {found.isEmpty() ? "other" : found,
            attributes["Process Group Name"].toString() + attributes["Process Group Ranks"].toString(),
            collectiveBytesIn(attributes)};
}

struct Member {
    Span span;
    double bytes = 0;
    std::int64_t waitNs = 0;
};

/// One group's collectives of one sort: each rank's, in the order of their launches.
using Series = std::map<std::size_t, std::vector<Member>>;

/// All ranks leave a collective together, so the one that spends least time in it came last. That holds
/// whatever their clocks say. Ranks that recorded different numbers of them cannot be matched.
void match(Series& series, QList<RankTotal>& ranks)
{
    const std::size_t count = series.begin()->second.size();
    if (series.size() < 2 ||
        std::ranges::any_of(series, [&](const auto& entry) { return entry.second.size() != count; }))
        return;
    for (std::size_t index = 0; index < count; ++index) {
        const auto& [last, itsMembers] = *std::ranges::min_element(
            series, {}, [&](const auto& entry) { return entry.second[index].span.lengthNs(); });
        for (auto& [rank, members] : series) {
            const std::int64_t waitNs = members[index].waitNs =
                members[index].span.lengthNs() - itsMembers[index].span.lengthNs();
            ranks[static_cast<qsizetype>(rank)].waitNs += static_cast<double>(waitNs);
            ranks[static_cast<qsizetype>(last)].holdUpNs +=
                static_cast<double>(waitNs) / static_cast<double>(series.size() - 1);
        }
    }
}

RankTotal totalOf(const Trace& trace, const Rank& rank, const std::vector<bool>& isCollective)
{
    std::map<std::uint32_t, std::pair<std::vector<Span>, std::vector<Span>>> ofGpus;
    for (const EventIndex index : rank.work) {
        if (const Event& work = trace.events[index]; trace.actionOf(work).kind == Kind::Kernel) {
            auto& [collectives, others] = ofGpus[trace.laneOf(index).gpu];
            (isCollective[work.action] ? collectives : others).push_back(work.span());
        }
    }
    RankTotal total{rank.number};
    for (auto& [gpu, spans] : ofGpus) {
        const SpanSet collectives(std::move(spans.first));
        const SpanSet others(std::move(spans.second));
        total.computeNs += static_cast<double>(others.lengthNs());
        total.communication.totalNs += static_cast<double>(collectives.lengthNs());
        total.communication.exposedNs += static_cast<double>(collectives.without(others).lengthNs());
    }
    return total;
}

/// In a trace of one step, the others may wait this long for a rank only because its profiler started later.
double lateStartNsOf(int number, const std::vector<Rank>& ranks)
{
    if (std::ranges::any_of(ranks, [](const Rank& rank) { return rank.steps.size() != 1; }))
        return 0;
    const std::int64_t beginNs = std::ranges::find(ranks, number, &Rank::number)->steps[0].host.beginNs;
    double sumNs = 0;
    for (const Rank& other : ranks)
        sumNs += static_cast<double>(std::max<std::int64_t>(0, beginNs - other.steps[0].host.beginNs));
    return sumNs / static_cast<double>(ranks.size() - 1);
}

/// The others wait for it at least twice as long as for any other, and for long enough to matter.
std::optional<int> stragglerAmong(QList<RankTotal> totals, const std::vector<Rank>& ranks)
{
    if (totals.size() < 2)
        return std::nullopt;
    std::ranges::stable_sort(totals, std::greater(), &RankTotal::holdUpNs);
    const RankTotal& worst = totals.front();
    const double holdUpNs = worst.holdUpNs - lateStartNsOf(worst.rank, ranks);
    const bool standsOut = holdUpNs > 2 * totals[1].holdUpNs && holdUpNs > 0.02 * worst.computeNs;
    return standsOut ? std::optional(worst.rank) : std::nullopt;
}

} // namespace

std::vector<bool> collectiveActions(const Trace& trace)
{
    std::vector<bool> flags;
    flags.reserve(trace.actions.size());
    for (const Action& action : trace.actions)
        flags.push_back(action.kind == Kind::Kernel && isCollective(trace.texts[action.name]));
    return flags;
}

std::vector<SpanSet> addCommunication(const Structure& structure, Breakdown& breakdown)
{
    const Trace& trace = structure.trace();
    const std::vector<Rank>& ranks = structure.ranks();
    const std::vector<bool> isCollective = collectiveActions(trace);
    std::map<std::pair<std::uint32_t, std::uint32_t>, Sort> sorts;
    std::map<std::pair<QString, QString>, Series> allSeries;
    for (std::size_t place = 0; place < ranks.size(); ++place) {
        const RankTotal& total = breakdown.ranks.emplaceBack(totalOf(trace, ranks[place], isCollective));
        breakdown.communication.totalNs += total.communication.totalNs;
        breakdown.communication.exposedNs += total.communication.exposedNs;
        for (const EventIndex index : ranks[place].work) {
            const Event& work = trace.events[index];
            if (!isCollective[work.action])
                continue;
            const auto [entry, isNew] = sorts.try_emplace({work.action, work.arguments});
            const Sort& sort = isNew ? entry->second = sortOf(trace, work) : entry->second;
            allSeries[{sort.name, sort.group}][place].push_back({work.span(), sort.bytes});
        }
    }

    std::vector<std::vector<Span>> waits(ranks.size());
    QList<CollectiveTotal>& totals = breakdown.collectives;
    for (auto& [key, series] : allSeries) {
        match(series, breakdown.ranks);
        if (totals.isEmpty() || totals.back().name != key.first)
            totals << CollectiveTotal{key.first};
        for (const auto& [place, members] : series) {
            for (const auto& [span, bytes, waitNs] : members) {
                waits[place].push_back({span.beginNs, span.beginNs + waitNs});
                ++totals.back().count;
                totals.back().totalNs += static_cast<double>(span.lengthNs());
                totals.back().bytes += bytes;
                totals.back().transferNs += bytes > 0 ? static_cast<double>(span.lengthNs() - waitNs) : 0;
            }
        }
    }
    std::ranges::stable_sort(totals, std::greater(), &CollectiveTotal::totalNs);
    breakdown.straggler = stragglerAmong(breakdown.ranks, ranks);
    return {waits.begin(), waits.end()};
}

} // namespace warpbench::trace
