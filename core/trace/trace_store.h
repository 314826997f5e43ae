#pragma once

// A trace as the blocks of a run. docs/project-format.md describes them.

#include "core/job/job.h"
#include "core/trace/trace.h"

namespace warpbench {
class Project;
}

namespace warpbench::trace {

/// Does nothing if nobody keeps the run.
void keepTrace(const Trace& trace, const JobContext& context);

/// Throws if the blocks are damaged.
Trace loadTrace(const Project& project, qint64 runId, const std::stop_token& stop = {});

} // namespace warpbench::trace
