#pragma once

#include "core/job/job.h"

namespace warpbench::cli {

class TraceFile;

/// Whether a run that cannot be added to its project is saved wherever there is room.
enum class SaveElsewhere : std::uint8_t { Yes, No };

/// Does the job in this process, and adds its run to the project at `projectPath` unless that is empty.
/// A job whose settings ask for a trace is also traced, into the project and into any `traceFile`.
Run execute(const Request& request, const JobContext& context, const QString& projectPath,
            TraceFile* traceFile = nullptr, SaveElsewhere rescue = SaveElsewhere::Yes);

} // namespace warpbench::cli
