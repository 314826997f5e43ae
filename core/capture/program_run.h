#pragma once

#include "core/capture/settings.h"
#include "core/kernel/capture/capture.h"
#include "core/trace/record/recording.h"

namespace warpbench::capture {

/// Runs the program, and reads what the tracer has left in the recording's folder. Throws with the reason if
/// that is no launch.
kernel::Capture runAndCapture(const Settings& settings, const trace::Recording& recording,
                              const JobContext& context);

/// Published once the launch is saved, while the program goes on.
constexpr const char* capturedNews = "captured";

} // namespace warpbench::capture
