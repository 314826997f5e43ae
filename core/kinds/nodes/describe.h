#pragma once

#include "core/job/job_profile.h"
#include "core/kinds/nodes/survey.h"
#include "core/report/anonymiser.h"
#include "core/report/job_kind.h"

namespace warpbench::nodes {

/// It is no job of its own, but what another job makes on many nodes.
JobKind kind();

Description describe(const Run& run);
Digest digest(const Run& run);
Repetition repetitionOf(const Run& run);
Run anonymous(const Run& run, Anonymiser& anonymiser);

} // namespace warpbench::nodes
