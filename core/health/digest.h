#pragma once

#include "core/report/digest.h"

namespace warpbench::health {

Digest digest(const Run& run);

/// Whether it is a health test that could not start, which leaves a run all the same.
bool hasNotRun(const Run& run);

} // namespace warpbench::health
