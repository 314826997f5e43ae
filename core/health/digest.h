#pragma once

#include "core/job/repetition.h"
#include "core/report/digest.h"

namespace warpbench::health {

Digest digest(const Run& run);
Repetition repetitionOf(const Run& run);

} // namespace warpbench::health
