#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace warpbench {

/// How many threads a parallel loop uses: every usable core, unless set. Zero restores that default.
int threadCount();
void setThreadCount(int count);

/// Calls `task` for each index below `count`, on the caller's thread and a pool shared by all loops.
/// The first exception skips the tasks not yet started, and is thrown again here.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task);

/// Calls `task(begin, end)` on consecutive chunks of [0, count). Throws Cancelled once `stop` is requested.
void parallelChunks(std::size_t count, std::size_t chunkSize, const std::stop_token& stop,
                    const std::function<void(std::size_t, std::size_t)>& task);

/// Calls `task` for each index, in chunks, as suits many small tasks.
void parallelEach(std::size_t count, const std::stop_token& stop,
                  const std::function<void(std::size_t)>& task);

} // namespace warpbench
