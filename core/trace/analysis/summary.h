#pragma once

#include "core/trace/trace.h"

#include <QJsonObject>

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
};

/// All calls of one function that gave one error.
struct Failure {
    QString call;
    QString error;
    int code = 0;
    std::uint64_t count = 0;
    std::int64_t firstNs = 0;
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
    std::uint64_t gpuCount = 0; ///< Those that had work anywhere in the trace.
    double busyNs = 0;          ///< The mean over those.
    double bytesToGpu = 0;
    double bytesFromGpu = 0;
    double bytesOther = 0;
    double peakMemoryBytes = 0;
    QList<Total> totals;     ///< The most time first. Past the limit, one stands for all other names.
    QList<Failure> failures; ///< The earliest first.

    QJsonObject countsToJson() const;
    QJsonObject tablesToJson() const;
    static Summary fromJson(const QJsonObject& counts, const QJsonObject& tables);
};

Summary summarise(const Trace& trace, Span span);

} // namespace warpbench::trace
