#pragma once

#include "core/report/public_fields.h"
#include "core/trace/trace.h"

namespace warpbench::trace {

/// What an anonymous report may say of a run.
Run anonymous(const Run& run, Anonymiser& anonymiser);

/// Gives its kernels and ranges the stand-ins that they have in that run.
void anonymise(Trace& trace, Anonymiser& anonymiser);

} // namespace warpbench::trace
