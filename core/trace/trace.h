#pragma once

// What a program asked of the GPU, whether recorded here or imported. Times count from its first event.

#include "core/base/bulk_vector.h"
#include "core/base/json_fields.h"

#include <QStringList>

#include <array>
#include <cstdint>
#include <functional>
#include <limits>
#include <span>
#include <string>

namespace warpbench::trace {

using EventIndex = std::uint32_t;

/// A trace keeps no more events than this. Any others are counted as dropped.
constexpr std::size_t maxEvents = 100'000'000;

/// No time is further from zero, so any two can be added.
constexpr std::int64_t farthestNs = std::int64_t{1} << 61;

/// With both ends.
struct Span {
    std::int64_t beginNs = 0;
    std::int64_t endNs = 0;

    std::int64_t lengthNs() const { return endNs - beginNs; }
    bool operator==(const Span&) const = default;
};

constexpr Span allTime{0, farthestNs};

// NOLINTNEXTLINE(performance-enum-size): it fills a stored word.
enum class Kind : std::uint32_t { RuntimeCall, DriverCall, Kernel, Copy, Memset, Range };

constexpr bool isCall(Kind kind)
{
    return kind == Kind::RuntimeCall || kind == Kind::DriverCall;
}

/// What more is known of a piece of GPU work or of a range.
// NOLINTNEXTLINE(performance-enum-size): it fills a stored word.
enum class Role : std::uint32_t { Plain, InGraph, Operator, PythonFrame };

/// All that repeats from one event to the next. Projects store it as it is laid out here.
struct Action {
    Kind kind = Kind::Range;
    std::uint32_t name = 0; ///< A text.
    std::uint64_t bytes = 0;
    std::array<std::uint32_t, 3> grid{};
    std::array<std::uint32_t, 3> block{};
    std::uint32_t registers = 0;   ///< Of a thread.
    std::uint32_t sharedBytes = 0; ///< Of a block.
    std::uint32_t localBytes = 0;  ///< Of a thread.
    Role role = Role::Plain;

    bool operator==(const Action&) const = default;
};

/// Unfinished is what was still going on when the program ended.
enum class Status : std::uint16_t { Done, Failed, Unfinished }; // NOLINT(performance-enum-size)

/// Projects store it as it is laid out here.
struct Event {
    std::int64_t startNs;
    std::int64_t durationNs;
    std::uint32_t action;
    std::uint32_t correlation; ///< The same for a call and its GPU work, or 0.
    std::uint32_t arguments;   ///< A text.
    std::uint16_t result;
    Status status;

    std::int64_t endNs() const { return startNs + durationNs; }
    Span span() const { return {startNs, endNs()}; }
};

/// A change in the GPU memory that the program holds. Projects store it as it is laid out here.
struct MemoryChange {
    std::int64_t timeNs;
    std::int64_t bytes; ///< Negative for a release.
};

struct Lane {
    enum class Type : std::uint8_t { Stream, Ranges, Calls };

    Type type = Type::Calls;
    std::uint32_t process = 0; ///< An index.
    std::uint32_t gpu = 0;     ///< Of a stream.
    std::int64_t id = 0;       ///< Of the stream or thread.
    QString threadName = {};
};

/// Consecutive events of one lane, in order of time. They do not overlap, except in the last row that a lane
/// may have.
struct Row {
    static constexpr std::size_t maxInLane = 48;

    std::uint32_t lane = 0;
    EventIndex begin = 0;
    EventIndex end = 0;
};

struct Process {
    std::int64_t id = 0; ///< 0 if it is not known.
    QString name;
    QStringList libraries;
    std::optional<int> rank = std::nullopt; ///< In a job of several processes.

    static void fields(auto& self, auto&& field)
    {
        field("id", self.id);
        field("name", self.name);
        field("libraries", self.libraries);
        field("rank", self.rank);
    }
};

/// The limits are those of one multiprocessor, and 0 where they are not known.
struct Gpu {
    std::uint32_t index = 0;
    QString name;
    std::uint32_t multiprocessors = 0;
    std::uint32_t maxWarps = 0;
    std::uint32_t maxBlocks = 0;
    std::uint32_t registers = 0;
    std::uint32_t sharedBytes = 0;

    static void fields(auto& self, auto&& field)
    {
        field("index", self.index);
        field("name", self.name);
        field("multiprocessors", self.multiprocessors);
        field("max_warps", self.maxWarps);
        field("max_blocks", self.maxBlocks);
        field("registers", self.registers);
        field("shared_bytes", self.sharedBytes);
    }
};

/// Numbered texts in one block of UTF-8. The first is empty.
struct Texts {
    std::string bytes;
    std::vector<std::size_t> offsets{0, 0};

    std::size_t size() const { return offsets.size() - 1; }
    std::string_view operator[](std::uint32_t id) const
    {
        return std::string_view(bytes).substr(offsets[id], offsets[id + 1] - offsets[id]);
    }
};

struct Trace {
    BulkVector<Event> events; ///< Row after row.
    std::vector<Row> rows;    ///< Lane after lane.
    std::vector<Lane> lanes;
    std::vector<Action> actions;
    Texts texts;
    std::vector<MemoryChange> memory; ///< In order of time.
    QList<Process> processes;
    QList<Gpu> gpus;
    std::int64_t durationNs = 0;
    std::int64_t originNs = 0; ///< Its first event, on the clock of the file that it came from. Not stored.
    std::uint64_t dropped = 0;
    std::int64_t unfreedBytes = 0; ///< What the processes held at their ends.
    std::int64_t unfreedCount = 0;
    int worldSize = 0;       ///< How many ranks its job has, if that is known. It may hold fewer.
    bool isComplete = false; ///< It follows every process from its start to an orderly end.
    bool isCutOff = false;   ///< It was read from a file that had lost its end.

    const Action& actionOf(const Event& event) const { return actions[event.action]; }
    std::string_view nameOf(const Event& event) const { return texts[actionOf(event).name]; }
    EventIndex indexOf(const Event& event) const { return static_cast<EventIndex>(&event - events.data()); }
    std::size_t rowOf(EventIndex event) const;
    const Lane& laneOf(EventIndex event) const { return lanes[rows[rowOf(event)].lane]; }

    /// Gives each action the name that `change` makes of its own. Nothing is left of one that changes.
    void rename(const std::function<QString(Kind, const QString&)>& change);

    /// The same for any text, by its number. It stays if `change` gives a null string.
    void rewrite(const std::function<QString(std::uint32_t)>& change);

    /// In every name, and in the arguments of calls.
    void maskSecrets();

    /// Those of a row that touch `span`.
    std::span<const Event> eventsIn(const Row& row, Span span = allTime) const;
};

inline QString toQString(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

} // namespace warpbench::trace
