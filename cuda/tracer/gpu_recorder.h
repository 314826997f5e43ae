#pragma once

namespace warpbench::tracer {

/// Has CUPTI record kernels, copies, memsets and allocations. Records why, if it cannot.
void startRecordingGpu();

/// Writes the records that CUPTI has completed or, at the end, all that it has.
void flushGpuRecords(bool isFinal);

} // namespace warpbench::tracer
