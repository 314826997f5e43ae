#pragma once

// The one place that lists what can be done with a saved run of each kind.

#include "core/job/repetition.h"
#include "core/report/digest.h"

namespace warpbench {

// Each throws for a kind that this version does not know, or a run that makes no sense.

Description describe(const Run& run);
Digest digest(const Run& run);
Repetition repetitionOf(const Run& run);

/// As it would be typed. Empty if no command does it.
QString commandFor(const Repetition& repetition);

} // namespace warpbench
