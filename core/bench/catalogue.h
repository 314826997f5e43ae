#pragma once

// What the benchmarks are, and how their measurements are shown. A benchmark measures series of points,
// each series belongs to a chart, and a figure is one point of a series.

#include "core/report/chart.h"

#include <span>

namespace warpbench::bench {

struct Benchmark {
    const char* name;
    const char* title;
    const char* summary;
    const char* explanation;
};

struct Unit {
    const char* symbol;
    double scale;
    bool isTime = false; ///< Seconds for each amount of work. Otherwise it is a rate, and more is better.

    double valueOf(double amount, double seconds) const
    {
        return (isTime ? seconds / amount : amount / seconds) / scale;
    }
};

/// What the card could do in theory.
struct Peak {
    const char* property = nullptr; ///< Of the device. Null where there is none, or a peer's link has it.
    double usualShare = 0;          ///< A healthy card reaches this much of it.
    bool followsClock = false;
    double factor = 1;
};

struct ChartKind {
    const char* name;
    const char* benchmark;
    const char* title;
    const char* xLabel; ///< Null for a bar for each series.
    Chart::Axis::Scale xScale;
    Chart::Axis::Scale yScale;
    const char* peakProperty = nullptr;
};

struct SeriesKind {
    const char* name;
    const char* chart;
    const char* label;
    Unit unit;
};

struct FigureKind {
    static constexpr double last = 1e300;
    static constexpr double insideL2 = -1;

    const char* name;
    const char* series;
    const char* label;
    Peak peak = {};
    double x = last; ///< The figure is the last point that is not beyond this.
};

std::span<const Benchmark> benchmarks();
std::span<const ChartKind> chartKinds();
std::span<const SeriesKind> seriesKinds();
std::span<const FigureKind> figureKinds();

/// Null if there is none of that name.
template <typename Entry>
const Entry* named(std::span<const Entry> entries, const QString& name)
{
    for (const Entry& entry : entries) {
        if (name == entry.name)
            return &entry;
    }
    return nullptr;
}

QString benchmarkOf(const FigureKind& figure);

} // namespace warpbench::bench
