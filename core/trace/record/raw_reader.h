#pragma once

#include "core/job/job.h"
#include "core/trace/trace.h"

namespace warpbench::trace {

/// Makes a trace of the files that the tracer left in a folder, and tells `context` what is missing and why.
Trace readRecording(const QString& folder, const JobContext& context);

} // namespace warpbench::trace
