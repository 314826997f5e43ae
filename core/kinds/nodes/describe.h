#pragma once

#include "core/job/repetition.h"
#include "core/kinds/nodes/survey.h"
#include "core/report/anonymiser.h"

namespace warpbench::nodes {

Description describe(const Run& run);
Digest digest(const Run& run);
Repetition repetitionOf(const Run& run);
Run anonymous(const Run& run, Anonymiser& anonymiser);

} // namespace warpbench::nodes
