#pragma once

#include "core/job/job.h"
#include "core/trace/trace.h"

namespace warpbench::trace {

class Recording;
struct Settings;

/// Records a program, or imports a file.
Run runTraceJob(const QJsonObject& json, const JobContext& context);

/// The program's name, and its script's.
QString subjectOf(const Settings& settings);

/// For a caller that keeps the recording until the run is safe.
Run recordProgram(Settings settings, const Recording& recording, const JobContext& context);

/// Summarises a trace, looks for advice, and hands its blocks to `context`.
Run runOf(const Trace& trace, const QString& subject, const JobContext& context);

} // namespace warpbench::trace
