#pragma once

// The plots of a comparison.

#include "core/report/change.h"

namespace warpbench {

/// Those of the later charts that have an earlier twin, with that twin's series beside their own.
QList<Chart> overlaid(const QList<Chart>& earlier, const QList<Chart>& later);

/// As lines, since bars would hide one another.
Chart chartOf(const Histogram& histogram);

/// A pair of bars for each of the first few changes, which must be of times.
Chart barsOf(const QList<Change>& changes);

} // namespace warpbench
