#pragma once

#include "core/capture/settings.h"
#include "core/job/run.h"
#include "core/trace/trace.h"

namespace warpbench::capture {

/// The one with the median time. Those in graphs count only if there are no others.
std::optional<trace::EventIndex> typicalLaunchOf(const trace::Trace& trace, const QString& kernel);

/// The settings that capture that launch of a recorded program, but for the output. Throws if there are none.
Settings settingsFor(const Run& recording, const trace::Trace& trace, trace::EventIndex launch);

} // namespace warpbench::capture
