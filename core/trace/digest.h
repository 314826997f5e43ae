#pragma once

#include "core/report/digest.h"

namespace warpbench::trace {

Digest digest(const Run& run);

/// With its inputs by their whole paths, however they were typed.
QStringList resolvedCommand(const Run& run);

} // namespace warpbench::trace
