#pragma once

#include "core/align/view/plot_layout.h"

#include <stop_token>
#include <variant>

namespace warpbench::align {

/// The matched bases in each cell of a grid over a view, row by row from the top.
struct DensityGrid {
    struct Cell {
        float rising = 0;
        float falling = 0;
        float differing = 0; ///< Of both.
    };

    int columns = 0;
    int rows = 0;
    std::vector<Cell> cells;
    float solidBases = 0; ///< A cell with this many deserves full colour.
};

/// What to draw for a view: every match, clipped to it, while they are few, and else their density.
/// Either way nothing is left out, and drawing it takes bounded time.
using PlotScene = std::variant<std::vector<Segment>, DensityGrid>;

constexpr std::size_t maxSceneSegments = 20'000;

PlotScene makeScene(const PlotLayout& layout, const Region& view, int columns, int rows,
                    const std::stop_token& stop = {});

} // namespace warpbench::align
