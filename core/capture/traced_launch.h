#pragma once

#include "core/capture/settings.h"
#include "core/job/run.h"
#include "core/trace/trace.h"

namespace warpbench::capture {

/// The settings that capture that launch of a recorded program, but for the output. Throws if there are none.
Settings settingsFor(const Run& recording, const trace::Trace& trace, trace::EventIndex launch);

} // namespace warpbench::capture
