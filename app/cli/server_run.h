#pragma once

#include "core/job/run.h"

namespace warpbench::cli {

/// Prints a test of several GPUs, and ends the command with its exit code.
[[noreturn]] void printServerRun(const Run& run, bool asJson);

} // namespace warpbench::cli
