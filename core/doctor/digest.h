#pragma once

#include "core/job/repetition.h"
#include "core/report/digest.h"

namespace warpbench::doctor {

Digest digest(const Run& run);
Repetition repetitionOf(const Run& run);

} // namespace warpbench::doctor
