#include "core/trace/structure/structure.h"

#include "core/trace/selection.h"

#include <map>
#include <set>

namespace warpbench::trace {
namespace {

constexpr std::size_t noRank = std::numeric_limits<std::size_t>::max();

/// As the files state them. Failing that, processes are ranks only if several have GPU work.
std::vector<std::optional<int>> rankNumbersOf(const Trace& trace)
{
    std::set<std::pair<std::int64_t, std::uint32_t>> workers; // By id, which an export keeps.
    for (const Lane& lane : trace.lanes) {
        if (lane.type == Lane::Type::Stream)
            workers.emplace(trace.processes[lane.process].id, lane.process);
    }
    std::vector<std::optional<int>> numbers;
    for (const Process& process : trace.processes)
        numbers.push_back(workers.size() < 2 ? process.rank.value_or(0) : process.rank);
    for (int next = 0; const auto& [id, process] : workers)
        numbers[process] = numbers[process].value_or(next++);
    return numbers;
}

} // namespace

Structure::Structure(const Trace& trace) : m_trace(trace), m_parents(trace.events.size(), noEvent)
{
    linkLaunches();
    findEarlyWork();
    std::map<std::pair<std::uint32_t, std::int64_t>, std::vector<const Lane*>> threads;
    for (const Lane& lane : trace.lanes) {
        if (lane.type != Lane::Type::Stream)
            threads[{lane.process, lane.id}].push_back(&lane);
    }
    for (const auto& [thread, lanes] : threads) {
        if (std::ranges::count(lanes, Lane::Type::Ranges, &Lane::type) > 0)
            linkThread(lanes);
    }
    gatherRanks();
}

const Rank* Structure::rankNumbered(int number) const
{
    const auto rank = std::ranges::find(m_ranks, number, &Rank::number);
    return rank == m_ranks.end() ? nullptr : &*rank;
}

const Rank* Structure::rankOf(const Lane& lane) const
{
    const std::size_t place = m_rankOfProcess[lane.process];
    return place == noRank ? nullptr : &m_ranks[place];
}

std::int64_t Structure::launchNsOf(EventIndex work) const
{
    if (parentOf(work) != noEvent)
        return m_trace.events[parentOf(work)].startNs;
    return m_earlyWork.contains(work) ? -1 : m_trace.events[work].startNs;
}

std::span<const EventIndex> Structure::launchedIn(const Rank& rank, Span host) const
{
    const auto launchNs = [this](EventIndex work) { return launchNsOf(work); };
    const auto first = std::ranges::lower_bound(rank.work, host.beginNs, {}, launchNs);
    return {first, std::ranges::lower_bound(first, rank.work.end(), host.endNs, {}, launchNs)};
}

std::vector<EventIndex> Structure::launchedBy(EventIndex range) const
{
    const std::size_t rank = m_rankOfProcess[m_trace.laneOf(range).process];
    if (rank == noRank)
        return {};
    const Event& event = m_trace.events[range];
    const auto isThatRange = [&](const Event& other) { return &other == &event; };
    std::vector<EventIndex> launched;
    for (const EventIndex work : launchedIn(m_ranks[rank], event.span())) {
        if (m_trace.actionOf(event).role == Role::Plain || rangeAround(work, isThatRange) != noEvent)
            launched.push_back(work);
    }
    std::ranges::sort(launched);
    return launched;
}

Span Scope::extentIn(const Trace& trace) const
{
    Span extent = host;
    for (const EventIndex index : work)
        extent.endNs = std::max(extent.endNs, trace.events[index].endNs());
    return extent;
}

bool Scope::holds(const Trace& trace, const Event& event) const
{
    if (const Kind kind = trace.actionOf(event).kind; isCall(kind) || kind == Kind::Range)
        return event.startNs >= host.beginNs && event.startNs < host.endNs;
    return std::ranges::binary_search(work, trace.indexOf(event));
}

void Structure::linkLaunches()
{
    const auto correlationOf = [this](EventIndex event) { return m_trace.events[event].correlation; };
    const auto isLinked = [](const Event& event) { return event.correlation != 0; };
    std::vector<EventIndex> calls = inTimeOrder(m_trace, allTime, lanesOf(Lane::Type::Calls), isLinked);
    if (!std::ranges::is_sorted(calls, {}, correlationOf))
        std::ranges::stable_sort(calls, {}, correlationOf);
    for (const EventIndex work : inTimeOrder(m_trace, allTime, lanesOf(Lane::Type::Stream), isLinked)) {
        const auto call = std::ranges::lower_bound(calls, correlationOf(work), {}, correlationOf);
        if (call != calls.end() && correlationOf(*call) == correlationOf(work))
            m_parents[work] = *call;
    }
}

/// A stream runs in order. What it starts with and has no launch was queued already, unless later launches
/// are missing too.
void Structure::findEarlyWork()
{
    const auto isLinked = [this](EventIndex work) { return parentOf(work) != noEvent; };
    for (const Lane& stream : m_trace.lanes) {
        if (stream.type != Lane::Type::Stream)
            continue;
        const std::vector<EventIndex> work = eventsOfLanes(m_trace, allTime, {&stream});
        const auto first = std::ranges::find_if(work, isLinked);
        if (20 * std::count_if(first, work.end(), isLinked) > 19 * (work.end() - first))
            m_earlyWork.insert(work.begin(), first);
    }
}

void Structure::linkThread(const std::vector<const Lane*>& lanes)
{
    std::vector<EventIndex> open;
    // A thread's ranges come before its calls, so of two that start together the range is first.
    for (const EventIndex index : eventsOfLanes(m_trace, allTime, lanes)) {
        const Event& event = m_trace.events[index];
        const auto isOver = [&](const Event& range) {
            return range.endNs() <= event.startNs && range.endNs() < event.endNs();
        };
        while (!open.empty() && isOver(m_trace.events[open.back()]))
            open.pop_back();
        m_parents[index] = open.empty() ? noEvent : open.back();
        if (m_trace.actionOf(event).kind == Kind::Range)
            open.push_back(index);
    }
}

void Structure::gatherRanks()
{
    const std::vector<std::optional<int>> numbers = rankNumbersOf(m_trace);
    std::map<int, std::size_t> places;
    for (const Lane& lane : m_trace.lanes) {
        if (lane.type == Lane::Type::Stream)
            places.try_emplace(numbers[lane.process].value_or(0));
    }
    for (auto& [number, place] : places) {
        place = m_ranks.size();
        m_ranks.push_back({number});
    }
    for (const std::optional<int>& number : numbers)
        m_rankOfProcess.push_back(number && places.contains(*number) ? places[*number] : noRank);

    for (std::size_t place = 0; place < m_ranks.size(); ++place) {
        Rank& rank = m_ranks[place];
        const auto lanesOfRank = [&](Lane::Type type) {
            return [&, type](const Lane& lane) {
                return lane.type == type && m_rankOfProcess[lane.process] == place;
            };
        };
        rank.work = inTimeOrder(m_trace, allTime, lanesOfRank(Lane::Type::Stream));
        const auto launchNs = [this](EventIndex work) { return launchNsOf(work); };
        if (!std::ranges::is_sorted(rank.work, {}, launchNs))
            std::ranges::stable_sort(rank.work, {}, launchNs);

        std::set<std::pair<std::uint32_t, std::int64_t>> threads;
        for (const EventIndex work : rank.work) {
            if (parentOf(work) != noEvent) {
                const Lane& lane = m_trace.laneOf(parentOf(work));
                threads.emplace(lane.process, lane.id);
            }
        }
        for (std::size_t row = 0; row < m_trace.rows.size(); ++row) {
            const Lane& lane = m_trace.lanes[m_trace.rows[row].lane];
            if (lane.type != Lane::Type::Stream && threads.contains({lane.process, lane.id}))
                rank.rows.push_back(row);
        }
        const auto isPlain = [this](const Event& range) {
            return m_trace.actionOf(range).role == Role::Plain;
        };
        findSteps(*this, inTimeOrder(m_trace, allTime, lanesOfRank(Lane::Type::Ranges), isPlain), rank);
    }
}

} // namespace warpbench::trace
