#pragma once

// The one place that lists the kinds of job.

#include "core/job/job.h"
#include "core/report/description.h"

namespace warpbench::cli {

/// Does the job in this process, and adds its run to the project at `projectPath` unless that is empty.
Run execute(const Request& request, JobContext context, const QString& projectPath);

Description describe(const Run& run);

} // namespace warpbench::cli
