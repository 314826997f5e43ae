#pragma once

#include "core/output/destination.h"
#include "ui/widgets/page.h"

namespace warpbench::ui {

/// A run's heat map over a line that tells of the cell under the pointer. `open` gets the two genomes of one
/// that is clicked, by their names.
QWidget* makeHeatMapView(const Run& run, const std::function<void(const QString&, const QString&)>& open);

/// On white, as PNG, PDF or SVG by the extension of its name.
void saveHeatMap(const Run& run, const Destination& destination);

RunPicture drawHeatMap(const Project& project, const Run& run, int width, Anonymiser* anonymiser);

} // namespace warpbench::ui
