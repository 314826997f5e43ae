#include "core/base/process_limits.h"

#include <algorithm>
#include <atomic>

namespace warpbench {
namespace {

std::atomic<std::uint64_t> hostShareBytes = UINT64_MAX;

} // namespace

std::uint64_t usableMemoryBytes()
{
    return std::min(memoryLimitBytes(), hostShareBytes.load());
}

std::uint64_t shareMemoryWithGpu()
{
    static const std::uint64_t half = std::min(availableMemoryBytes(), memoryLimitBytes()) / 2;
    hostShareBytes = half;
    return half;
}

} // namespace warpbench
