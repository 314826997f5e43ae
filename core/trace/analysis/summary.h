#pragma once

#include "core/base/json_fields.h"
#include "core/trace/selection.h"
#include "core/trace/wording.h"

namespace warpbench::trace {

/// All events of one kind and name. Sums are doubles, which no file can make overflow.
struct Total {
    Kind kind = Kind::Range;
    QString name;
    std::uint64_t count = 0;
    double totalNs = 0;
    double shortestNs = 0;
    double longestNs = 0;
    double bytes = 0;
    double nestedNs = 0; ///< Of ranges inside others of their name, which the total counts only once.

    static void fields(auto& self, auto&& field)
    {
        field("kind", converted(self.kind, kindKey,
                                [](const QJsonValue& key) { return kindWithKey(key.toString()); }));
        field("name", self.name);
        field("count", self.count);
        field("total_ns", self.totalNs);
        field("shortest_ns", self.shortestNs);
        field("longest_ns", self.longestNs);
        field("bytes", self.bytes);
        field("nested_ns", ifAny(self.nestedNs));
    }
};

/// All calls of one function that gave one error.
struct Failure {
    QString call;
    QString error;
    int code = 0;
    std::uint64_t count = 0;
    std::int64_t firstNs = 0;

    static void fields(auto& self, auto&& field)
    {
        field("call", self.call);
        field("error", self.error);
        field("code", self.code);
        field("count", self.count);
        field("first_ns", self.firstNs);
    }
};

/// Of the events that touch a span of time.
struct Summary {
    static constexpr qsizetype maxNamesOfKind = 1000;

    std::int64_t durationNs = 0;
    std::uint64_t calls = 0;
    std::uint64_t kernels = 0;
    std::uint64_t copies = 0;
    std::uint64_t memsets = 0;
    std::uint64_t ranges = 0;
    std::uint64_t failed = 0;
    std::uint64_t unrecordedLaunches = 0; ///< Of kernels, in a trace that holds none.
    std::uint64_t rangeProcesses = 0;     ///< Those that have ranges, if several do.
    std::uint64_t gpuCount = 0;           ///< Those that had work anywhere in the trace.
    double busyNs = 0;                    ///< The mean over those.
    double bytesToGpu = 0;
    double bytesFromGpu = 0;
    double bytesOther = 0;
    double peakMemoryBytes = 0;
    QList<Total> totals;     ///< The most time first. Past the limit, one stands for all other names.
    QList<Failure> failures; ///< The earliest first.

    /// All but the two tables.
    static void fields(auto& self, auto&& field)
    {
        field("duration_ns", self.durationNs);
        field("calls", self.calls);
        field("kernels", self.kernels);
        field("copies", self.copies);
        field("memsets", self.memsets);
        field("ranges", self.ranges);
        field("failed", self.failed);
        field("unrecorded_launches", ifAny(self.unrecordedLaunches));
        field("range_processes", ifAny(self.rangeProcesses));
        field("busy_gpus", self.gpuCount);
        field("gpu_busy_ns", self.busyNs);
        field("bytes_to_gpu", self.bytesToGpu);
        field("bytes_from_gpu", self.bytesFromGpu);
        field("bytes_other", self.bytesOther);
        field("peak_memory_bytes", self.peakMemoryBytes);
    }

    QJsonObject countsToJson() const { return encodeFields(*this); }
    QJsonObject tablesToJson() const;
    static Summary fromJson(const QJsonObject& counts, const QJsonObject& tables);
};

/// An empty test passes all events.
Summary summarise(const Trace& trace, Span span, const EventTest& test = {});

/// How much GPU memory the program holds over time.
class MemoryUse {
public:
    /// The changes must outlive it.
    explicit MemoryUse(std::span<const MemoryChange> changes);

    bool isEmpty() const { return m_changes.empty(); }

    /// The most at any moment of `span`. It looks at only a few of many changes.
    std::int64_t peakIn(Span span) const;

private:
    static constexpr std::size_t blockSize = 256;

    std::span<const MemoryChange> m_changes;
    std::vector<std::int64_t> m_totals; ///< Before each change, and after the last.
    std::vector<std::int64_t> m_blockPeaks;
};

} // namespace warpbench::trace
