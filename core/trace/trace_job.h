#pragma once

#include "core/job/job.h"
#include "core/trace/trace.h"

namespace warpbench::trace {

/// Records a program, or imports a file.
Run runTraceJob(const QJsonObject& settings, const JobContext& context);

/// Summarises a trace, looks for advice, and hands its blocks to `context`.
Run runOf(const Trace& trace, const QString& subject, const JobContext& context);

} // namespace warpbench::trace
