#pragma once

// What this process may use: the least of what the machine has, and what its control group, its ulimits and
// its job object allow.

#include <cstdint>

namespace warpbench {

/// For main() to call, before any thread starts.
void fitToProcessLimits();

std::uint64_t memoryLimitBytes();

/// What could be had now, with the caches that the system would give up.
std::uint64_t availableMemoryBytes();

/// The limit, less what has been given to a GPU.
std::uint64_t usableMemoryBytes();

/// For a GPU whose memory is the host's. It gets half of what is available, and the host's plans the rest.
std::uint64_t shareMemoryWithGpu();

int usableCores();

/// How many threads can have a stack without taking the room of the work.
int mostThreads();

} // namespace warpbench
