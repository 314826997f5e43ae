#pragma once

#include <cupti.h>

namespace warpbench::tracer {

/// Subscribes to CUPTI, and records each runtime and driver call as it begins and as it returns.
/// Returns false, and records why, if it cannot.
bool startRecordingCalls();

/// In place of all recording, if one launch is to be captured. Returns whether one is.
bool watchForLaunch();

/// For a recording that begins late. Once stopped, calls cannot be watched again.
bool watchCalls();
void stopWatchingCalls();

/// Once they have been started.
void switchGpuRecords(bool isOn);

/// While it is, the thread's calls are the Wine bridge's way of doing one that is recorded already.
void setInBridgedCall(bool isInside);

/// Has CUPTI record kernels, copies, memsets and allocations. Records why, if it cannot.
void startRecordingGpu();

/// Writes the records that CUPTI has completed or, at the end, all that it has.
void flushGpuRecords(bool isFinal);

/// Records the libraries that have been loaded since the last call. For one thread at a time.
void recordNewLibraries();

/// After a driver call that launched a kernel for the first time, records that kernel's local memory.
/// CUPTI's own figure leaves out the stack frame, which is where spills and local arrays are.
void recordLocalMemory(CUpti_CallbackId driverFunction, const CUpti_CallbackData& call);

} // namespace warpbench::tracer
