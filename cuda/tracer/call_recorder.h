#pragma once

namespace warpbench::tracer {

/// Subscribes to CUPTI, and records each runtime and driver call as it begins and as it returns.
/// Returns false, and records why, if it cannot.
bool startRecordingCalls();

/// While it is, the thread's calls are the Wine bridge's way of doing one that is recorded already.
void setInBridgedCall(bool isInside);

} // namespace warpbench::tracer
