#pragma once

#include "core/job/repetition.h"
#include "core/report/digest.h"

namespace warpbench::trace {

Digest digest(const Run& run);
Repetition repetitionOf(const Run& run);

} // namespace warpbench::trace
