#pragma once

// What this process may use: the least of what the machine has, and what its control group, its ulimits and
// its job object allow.

#include <cstdint>

namespace warpbench {

/// For main() to call, before any thread starts.
void fitToProcessLimits();

std::uint64_t usableMemoryBytes();
int usableCores();

/// How many threads can have a stack without taking the room of the work.
int mostThreads();

} // namespace warpbench
