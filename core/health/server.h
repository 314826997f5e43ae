#pragma once

// The test of all of a machine's GPUs. Its run holds a bench::Server, and beside that each GPU's stress.

#include "core/health/settings.h"
#include "core/job/job.h"
#include "core/report/description.h"

namespace warpbench::health {

constexpr const char* stressKey =
    "stress"; ///< In the bulk: a list of each GPU's "gpu", "findings" and "survey".

/// Stresses all GPUs at once, then measures each, and the links between them.
Run runOnServer(const Settings& settings, const JobContext& context);

Description describeServer(const Run& run);

} // namespace warpbench::health
