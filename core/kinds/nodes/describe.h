#pragma once

#include "core/job/repetition.h"
#include "core/kinds/nodes/survey.h"

namespace warpbench::nodes {

Description describe(const Run& run);
Digest digest(const Run& run);
Repetition repetitionOf(const Run& run);

} // namespace warpbench::nodes
