#pragma once

#include "core/identity/result.h"
#include "core/output/destination.h"
#include "ui/widgets/page.h"

namespace warpbench::ui {

using PairOpener = std::function<void(const identity::Member& row, const identity::Member& column)>;

/// A run's heat map over a line that tells of the cell under the pointer. `open` gets the two genomes of one
/// that is clicked.
QWidget* makeHeatMapView(const Run& run, const PairOpener& open);

/// On white, as PNG, PDF or SVG by the extension of its name.
void saveHeatMap(const Run& run, const Destination& destination);

RunPicture drawHeatMap(const Project& project, const Run& run, int width, Anonymiser* anonymiser);

} // namespace warpbench::ui
