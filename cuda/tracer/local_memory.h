#pragma once

#include <cupti.h>

namespace warpbench::tracer {

/// After a driver call that launched a kernel for the first time, records that kernel's local memory.
/// CUPTI's own figure leaves out the stack frame, which is where spills and local arrays are.
void recordLocalMemory(CUpti_CallbackId driverFunction, const CUpti_CallbackData& call);

} // namespace warpbench::tracer
