#pragma once

#include "core/trace/trace.h"

#include <map>
#include <unordered_map>
#include <unordered_set>

namespace warpbench::trace {

/// Takes events in any order and on any clock, and makes a Trace of them.
class TraceBuilder {
public:
    /// Whether two processes may use the same correlation id for different calls.
    enum class Correlations : std::uint8_t { PerProcess, Shared };

    explicit TraceBuilder(Correlations correlations);
    Q_DISABLE_COPY_MOVE(TraceBuilder)

    // These return the number of the thing, and add it if it is new.
    std::uint32_t text(std::string_view text);
    std::uint32_t action(const Action& action);
    std::uint32_t action(Kind kind, std::string_view name, std::uint64_t bytes = 0);
    std::uint32_t process(std::int64_t id);

    /// Even if one with that id is there: a process may go on to run another program.
    std::uint32_t addProcess(const Process& process);

    Process& processAt(std::uint32_t index) { return m_trace.processes[index]; }
    void nameThread(std::uint32_t process, std::int64_t threadId, const QString& name);
    void addGpu(const Gpu& gpu) { m_trace.gpus << gpu; }
    void noteWorldSize(int size) { m_trace.worldSize = std::max(m_trace.worldSize, size); }
    void addDropped(std::uint64_t count) { m_trace.dropped += count; }

    /// Whether a call failed is worked out from its result.
    void add(const Lane& lane, Event event);

    /// A release counts only if its allocation is in the trace.
    void addAllocation(std::uint32_t process, std::int64_t timeNs, std::uint64_t address, std::uint64_t bytes,
                       bool isRelease);

    /// For a file that gives only the sum of what a pool, such as one GPU, holds from then on.
    void setMemoryHeld(std::uint32_t process, std::int64_t timeNs, std::uint64_t pool, std::int64_t bytes)
    {
        addAllocation(process, timeNs, pool, static_cast<std::uint64_t>(std::max<std::int64_t>(0, bytes)),
                      false);
    }

    Trace finish() &&;

private:
    /// Lets a set of numbers be searched by the texts that they stand for.
    struct TextKey {
        using is_transparent = void;
        const Texts* texts;

        std::string_view view(std::uint32_t id) const { return (*texts)[id]; }
        static std::string_view view(std::string_view text) { return text; }
        std::size_t operator()(const auto& key) const { return std::hash<std::string_view>()(view(key)); }
        bool operator()(const auto& a, const auto& b) const { return view(a) == view(b); }
    };

    struct ActionHash {
        std::size_t operator()(const Action& action) const { return qHashBits(&action, sizeof(action)); }
    };

    struct Allocation {
        std::int64_t timeNs;
        std::uint64_t address;
        std::int64_t bytes;
        std::uint32_t process;
        bool isRelease;
    };

    /// In the order in which lanes are shown: streams, then each process's threads.
    using LaneKey = std::tuple<bool, std::uint32_t, std::uint32_t, std::int64_t, Lane::Type>;

    struct LaneEvents {
        Lane lane;
        std::vector<Event> events;
    };

    void separateCorrelations();
    void markFailures(std::vector<Event>& calls) const;
    void addRows(const std::vector<Event>& events);
    void addMemory();
    std::vector<std::int64_t> processEndsNs() const;
    void startAtZero();

    Correlations m_correlations;
    Trace m_trace;
    std::size_t m_eventCount = 0;
    std::unordered_set<std::uint32_t, TextKey, TextKey> m_texts;
    std::unordered_map<Action, std::uint32_t, ActionHash> m_actions;
    std::map<std::int64_t, std::uint32_t> m_processes;
    std::map<std::pair<std::uint32_t, std::int64_t>, QString> m_threadNames;
    std::map<LaneKey, LaneEvents> m_lanes;
    std::vector<Allocation> m_allocations;
};

} // namespace warpbench::trace
