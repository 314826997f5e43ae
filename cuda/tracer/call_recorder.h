#pragma once

namespace warpbench::tracer {

/// Subscribes to CUPTI, and records each runtime and driver call as it begins and as it returns.
/// Returns false, and records why, if it cannot.
bool startRecordingCalls();

} // namespace warpbench::tracer
