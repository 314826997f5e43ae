#include "core/trace/trace_builder.h"

#include <numeric>

namespace warpbench::trace {
namespace {

constexpr std::uint16_t notReady = 600; // How a query says "not yet", in both APIs.
constexpr std::size_t maxTextBytes = 1 << 16;

std::int64_t boundedTime(std::int64_t timeNs)
{
    return std::clamp<std::int64_t>(timeNs, -farthestNs, farthestNs);
}

/// Of two that start together, the longer encloses the other.
bool isBefore(const Event& a, const Event& b)
{
    return std::pair(a.startNs, b.durationNs) < std::pair(b.startNs, a.durationNs);
}

} // namespace

TraceBuilder::TraceBuilder(Correlations correlations)
    : m_correlations(correlations), m_texts({0}, 0, TextKey{&m_trace.texts}, TextKey{&m_trace.texts})
{
}

std::uint32_t TraceBuilder::text(std::string_view text)
{
    text = text.substr(0, maxTextBytes);
    if (const auto found = m_texts.find(text); found != m_texts.end())
        return *found;
    Texts& texts = m_trace.texts;
    texts.offsets.push_back(texts.bytes.append(text).size());
    return *m_texts.insert(static_cast<std::uint32_t>(texts.size() - 1)).first;
}

std::uint32_t TraceBuilder::action(const Action& action)
{
    const auto [entry, isNew] = m_actions.try_emplace(action, static_cast<std::uint32_t>(m_actions.size()));
    if (isNew)
        m_trace.actions.push_back(action);
    return entry->second;
}

std::uint32_t TraceBuilder::action(Kind kind, std::string_view name, std::uint64_t bytes)
{
    return action({kind, text(name), bytes});
}

std::uint32_t TraceBuilder::process(std::int64_t id)
{
    const auto found = m_processes.find(id);
    return found == m_processes.end() ? addProcess({id, {}, {}}) : found->second;
}

std::uint32_t TraceBuilder::addProcess(const Process& process)
{
    m_trace.processes << process;
    return m_processes[process.id] = static_cast<std::uint32_t>(m_trace.processes.size() - 1);
}

void TraceBuilder::nameThread(std::uint32_t process, std::int64_t threadId, const QString& name)
{
    m_threadNames[{process, threadId}] = name;
}

void TraceBuilder::add(const Lane& lane, Event event)
{
    if (m_eventCount == maxEvents) {
        ++m_trace.dropped;
        return;
    }
    ++m_eventCount;
    event.startNs = boundedTime(event.startNs);
    event.durationNs = std::clamp<std::int64_t>(event.durationNs, 0, farthestNs - event.startNs);
    const auto [entry, isNew] =
        m_lanes.try_emplace({lane.type != Lane::Type::Stream, lane.gpu, lane.process, lane.id, lane.type});
    if (isNew)
        entry->second.lane = lane;
    entry->second.events.push_back(event);
}

void TraceBuilder::addAllocation(std::uint32_t process, std::int64_t timeNs, std::uint64_t address,
                                 std::uint64_t bytes, bool isRelease)
{
    constexpr std::uint64_t maxBytes = std::uint64_t{1} << 44;
    if (m_allocations.size() < maxEvents && bytes <= maxBytes)
        m_allocations.push_back(
            {boundedTime(timeNs), address, static_cast<std::int64_t>(bytes), process, isRelease});
    else
        ++m_trace.dropped;
}

Trace TraceBuilder::finish() &&
{
    if (m_correlations == Correlations::PerProcess && m_trace.processes.size() > 1)
        separateCorrelations();
    m_trace.events.reserve(m_eventCount);
    for (auto& [key, entry] : m_lanes) {
        std::vector<Event> events = std::move(entry.events);
        if (!std::ranges::is_sorted(events, isBefore))
            std::ranges::stable_sort(events, isBefore);
        if (entry.lane.type == Lane::Type::Calls)
            markFailures(events);
        if (entry.lane.type != Lane::Type::Stream)
            entry.lane.threadName = m_threadNames[{entry.lane.process, entry.lane.id}];
        addRows(events);
        m_trace.lanes.push_back(entry.lane);
    }
    const auto isIdle = [&](const Gpu& gpu) {
        return std::ranges::none_of(m_trace.lanes, [&](const Lane& lane) {
            return lane.type == Lane::Type::Stream && lane.gpu == gpu.index;
        });
    };
    if (!std::ranges::all_of(m_trace.gpus, isIdle))
        m_trace.gpus.removeIf(isIdle);
    addMemory();
    startAtZero();
    m_trace.maskSecrets();
    return std::move(m_trace);
}

/// Moves each process's ids past those of the one before.
void TraceBuilder::separateCorrelations()
{
    std::vector<std::uint32_t> offsets(static_cast<std::size_t>(m_trace.processes.size()));
    for (const auto& [key, entry] : m_lanes) {
        std::uint32_t& highest = offsets[entry.lane.process];
        highest = std::max(highest, std::ranges::max(entry.events, {}, &Event::correlation).correlation);
    }
    std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(), 0U);
    for (auto& [key, entry] : m_lanes) {
        for (Event& event : entry.events)
            event.correlation += event.correlation == 0 ? 0 : offsets[entry.lane.process];
    }
}

/// Asking for the last error does not fail. It counts only when it is the first to tell of that error.
void TraceBuilder::markFailures(std::vector<Event>& calls) const
{
    std::uint16_t lastError = 0;
    for (Event& call : calls) {
        if (call.result == 0 || call.result == notReady)
            continue;
        if (std::exchange(lastError, call.result) != call.result ||
            !m_trace.nameOf(call).ends_with("LastError"))
            call.status = Status::Failed;
    }
}

/// Each event takes the first row that is free, so nested ranges come to lie under one another.
void TraceBuilder::addRows(const std::vector<Event>& events)
{
    std::vector<std::int64_t> freeFromNs;
    std::vector<EventIndex> sizes;
    std::vector<std::uint8_t> rowOf(events.size());
    for (std::size_t index = 0; index < events.size(); ++index) {
        const Event& event = events[index];
        std::size_t row = 0;
        while (row < freeFromNs.size() && row + 1 < Row::maxInLane && freeFromNs[row] > event.startNs)
            ++row;
        if (row == freeFromNs.size()) {
            freeFromNs.emplace_back();
            sizes.emplace_back();
        }
        freeFromNs[row] = event.endNs();
        rowOf[index] = static_cast<std::uint8_t>(row);
        ++sizes[row];
    }

    const std::size_t firstRow = m_trace.rows.size();
    auto begin = static_cast<EventIndex>(m_trace.events.size());
    for (const EventIndex size : sizes) {
        m_trace.rows.push_back({static_cast<std::uint32_t>(m_trace.lanes.size()), begin, begin});
        begin += size;
    }
    m_trace.events.resize(begin);
    for (std::size_t index = 0; index < events.size(); ++index)
        m_trace.events[m_trace.rows[firstRow + rowOf[index]].end++] = events[index];
}

void TraceBuilder::addMemory()
{
    std::ranges::stable_sort(m_allocations, {}, &Allocation::timeNs);
    std::map<std::pair<std::uint32_t, std::uint64_t>, std::int64_t> held;
    std::int64_t totalBytes = 0;
    for (const Allocation& allocation : m_allocations) {
        // An address that is given out again was released, even if no record says so.
        const std::pair key{allocation.process, allocation.address};
        if (const auto before = held.extract(key)) {
            m_trace.memory.push_back({allocation.timeNs, -before.mapped()});
            totalBytes -= before.mapped();
        }
        if (!allocation.isRelease && allocation.bytes > 0 && totalBytes < farthestNs) {
            m_trace.memory.push_back({allocation.timeNs, held[key] = allocation.bytes});
            totalBytes += allocation.bytes;
        }
    }
    m_trace.unfreedBytes = totalBytes;
    m_trace.unfreedCount = std::ssize(held);

    // A process that ends before the trace does gives its memory back.
    const std::vector<std::int64_t> endsNs = processEndsNs();
    const auto lastNs = std::ranges::max_element(endsNs);
    for (const auto& [key, bytes] : held) {
        if (m_correlations == Correlations::PerProcess && endsNs[key.first] < *lastNs)
            m_trace.memory.push_back({endsNs[key.first], -bytes});
    }
    std::ranges::stable_sort(m_trace.memory, {}, &MemoryChange::timeNs);
}

std::vector<std::int64_t> TraceBuilder::processEndsNs() const
{
    std::vector<std::int64_t> endsNs(static_cast<std::size_t>(m_trace.processes.size()), -farthestNs);
    for (const Row& row : m_trace.rows) {
        std::int64_t& endNs = endsNs[m_trace.lanes[row.lane].process];
        endNs = std::max(endNs, m_trace.events[row.end - 1].endNs());
    }
    for (const Allocation& allocation : m_allocations)
        endsNs[allocation.process] = std::max(endsNs[allocation.process], allocation.timeNs);
    return endsNs;
}

void TraceBuilder::startAtZero()
{
    std::int64_t originNs = m_trace.memory.empty() ? farthestNs : m_trace.memory.front().timeNs;
    for (const Row& row : m_trace.rows)
        originNs = std::min(originNs, m_trace.events[row.begin].startNs);
    m_trace.originNs = originNs;
    for (Event& event : m_trace.events) {
        event.startNs = boundedTime(event.startNs - originNs);
        event.durationNs = std::min(event.durationNs, farthestNs - event.startNs);
        m_trace.durationNs = std::max(m_trace.durationNs, event.endNs());
    }
    for (MemoryChange& change : m_trace.memory) {
        change.timeNs = boundedTime(change.timeNs - originNs);
        m_trace.durationNs = std::max(m_trace.durationNs, change.timeNs);
    }
}

} // namespace warpbench::trace
