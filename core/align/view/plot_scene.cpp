#include "core/align/view/plot_scene.h"

#include "core/base/error.h"
#include "core/base/parallel.h"

#include <atomic>

namespace warpbench::align {

using namespace genome;

namespace {

std::optional<std::vector<Segment>> fewSegments(const PlotLayout& layout, const Region& view,
                                                const std::stop_token& stop)
{
    std::vector<Segment> segments;
    for (std::size_t run = 0; run < layout.runCount(); ++run) {
        throwIfStopped(stop);
        layout.forEachInRun(run, view, [&](std::size_t /*index*/, const Segment& segment) {
            if (const std::optional<Segment> part = segment.clippedTo(view))
                segments.push_back(*part);
        });
        if (segments.size() > maxSceneSegments)
            return std::nullopt;
    }
    return segments;
}

/// One thread's share of a density grid.
class Accumulator {
public:
    Accumulator(const Region& view, int columns, int rows)
        : m_view(view),
          m_columns(columns),
          m_rows(rows),
          m_xScale(columns / view.x.size()),
          m_yScale(rows / view.y.size()),
          m_cells(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows))
    {
    }

    /// How many bases of a diagonal fit in one cell.
    double basesPerCell() const { return 1 / std::max(m_xScale, m_yScale); }

    std::vector<DensityGrid::Cell>& cells() { return m_cells; }

    void add(const Segment& whole)
    {
        const double cellsCrossed = whole.region.x.size() * std::max(m_xScale, m_yScale);
        if (cellsCrossed < 0.5) {
            addPoint(whole.region.x.begin, whole.region.y.begin, whole.region.x.size(), whole);
        } else if (const std::optional<Segment> part = whole.clippedTo(m_view)) {
            const int steps = 1 + static_cast<int>(2 * part->region.x.size() / basesPerCell());
            const double bases = part->region.x.size() / steps;
            for (int step = 0; step < steps; ++step) {
                const double share = (step + 0.5) / steps;
                addPoint(part->region.x.begin + share * part->region.x.size(),
                         part->yAtBegin() + share * (part->yAtEnd() - part->yAtBegin()), bases, whole);
            }
        }
    }

private:
    void addPoint(double x, double y, double bases, const Segment& segment)
    {
        const int column = std::clamp(static_cast<int>((x - m_view.x.begin) * m_xScale), 0, m_columns - 1);
        const int row = std::clamp(static_cast<int>((m_view.y.end - y) * m_yScale), 0, m_rows - 1);
        DensityGrid::Cell& cell =
            m_cells[static_cast<std::size_t>(row) * static_cast<std::size_t>(m_columns) +
                    static_cast<std::size_t>(column)];
        (segment.isFalling ? cell.falling : cell.rising) += static_cast<float>(bases);
        cell.differing += static_cast<float>(bases * (1 - segment.identity));
    }

    Region m_view;
    int m_columns;
    int m_rows;
    double m_xScale;
    double m_yScale;
    std::vector<DensityGrid::Cell> m_cells;
};

/// An unbroken diagonal is solid, so that a satellite cannot wash it out. Where chance matches fill every
/// cell, a cell must stand well above them. The densest one always is solid.
float solidBases(const std::vector<DensityGrid::Cell>& cells, float diagonalBases)
{
    std::vector<float> totals;
    for (const DensityGrid::Cell& cell : cells) {
        if (cell.rising + cell.falling > 0)
            totals.push_back(cell.rising + cell.falling);
    }
    if (totals.empty())
        return diagonalBases;
    constexpr float aboveNoise = 6;
    const auto median = totals.begin() + std::ssize(totals) / 2;
    std::ranges::nth_element(totals, median);
    const float noise = 2 * totals.size() > cells.size() ? *median : 0;
    return std::min(std::ranges::max(totals), std::max(diagonalBases, aboveNoise * noise));
}

DensityGrid density(const PlotLayout& layout, const Region& view, int columns, int rows,
                    const std::stop_token& stop)
{
    std::vector shares(static_cast<std::size_t>(std::min(threadCount(), 8)),
                       Accumulator(view, columns, rows));
    std::atomic<std::size_t> nextRun = 0;
    parallelFor(shares.size(), [&](std::size_t share) {
        for (std::size_t run = nextRun++; run < layout.runCount(); run = nextRun++) {
            throwIfStopped(stop);
            layout.forEachInRun(run, view, [&](std::size_t /*index*/, const Segment& segment) {
                shares[share].add(segment);
            });
        }
    });

    DensityGrid grid{columns, rows, std::move(shares.front().cells()), 0};
    for (Accumulator& share : std::span(shares).subspan(1)) {
        std::ranges::transform(grid.cells, share.cells(), grid.cells.begin(),
                               [](DensityGrid::Cell a, DensityGrid::Cell b) {
                                   return DensityGrid::Cell{a.rising + b.rising, a.falling + b.falling,
                                                            a.differing + b.differing};
                               });
    }
    grid.solidBases = solidBases(grid.cells, static_cast<float>(shares.front().basesPerCell()));
    return grid;
}

} // namespace

PlotScene makeScene(const PlotLayout& layout, const Region& view, int columns, int rows,
                    const std::stop_token& stop)
{
    if (std::optional<std::vector<Segment>> segments = fewSegments(layout, view, stop))
        return std::move(*segments);
    return density(layout, view, std::max(1, columns), std::max(1, rows), stop);
}

} // namespace warpbench::align
