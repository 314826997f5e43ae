#include "core/base/cgroup.h"
#include "core/base/file_names.h"
#include "core/base/process_limits.h"
#include "core/base/saturated.h"

#include <QThread>

#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

namespace warpbench {
namespace {

constexpr std::uint64_t stackShare = 8; ///< Stacks may take one part in this many of the address space.

std::uint64_t softLimit(int resource)
{
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    return limit.rlim_cur;
}

/// These two count what is mapped, used or not.
std::uint64_t addressLimitBytes()
{
    return std::min(softLimit(RLIMIT_AS), softLimit(RLIMIT_DATA));
}

std::uint64_t bytesIn(std::uint64_t pages)
{
    return pages * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

std::uint64_t spareAddressBytes()
{
    const std::uint64_t limit = addressLimitBytes();
    const std::uint64_t mapped = bytesIn(readFileStart("/proc/self/statm").split(' ').front().toULongLong());
    return std::max(limit - std::min(limit, mapped + limit / stackShare), limit / stackShare);
}

const CgroupLimits& cgroupLimits()
{
    static const CgroupLimits limits = CgroupLimits::read();
    return limits;
}

} // namespace

void fitToProcessLimits()
{
    [[maybe_unused]] const bool isTight = usableMemoryBytes() < std::uint64_t{2} << 30;
#ifdef __GLIBC__
    // glibc keeps freed blocks of up to 32 MiB, and sets 64 MiB of addresses aside for each thread that
    // allocates.
    if (isTight)
        mallopt(M_MMAP_THRESHOLD, 256 << 10);
    if (addressLimitBytes() != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<std::uint64_t>(addressLimitBytes() >> 30, 1, 1024)));
#endif
}

std::uint64_t availableMemoryBytes()
{
    const QList<QByteArray> words = readFileStart("/proc/meminfo").simplified().split(' ');
    const qsizetype label = words.indexOf("MemAvailable:");
    return label < 0 ? memoryLimitBytes() : words.value(label + 1).toULongLong() << 10;
}

std::uint64_t memoryLimitBytes()
{
    static const std::uint64_t bytes =
        std::min({bytesIn(static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES))),
                  cgroupLimits().memoryBytes.value_or(RLIM_INFINITY), spareAddressBytes()});
    return bytes;
}

int usableCores()
{
    const int cores = QThread::idealThreadCount(); // It follows the affinity mask.
    return std::clamp(saturated<int>(std::ceil(cgroupLimits().cores.value_or(cores))), 1, cores);
}

int mostThreads()
{
    constexpr std::uint64_t unlimitedStackBytes = 2 << 20; // As glibc takes it.
    const std::uint64_t stackBytes =
        softLimit(RLIMIT_STACK) == RLIM_INFINITY ? unlimitedStackBytes : softLimit(RLIMIT_STACK);
    return static_cast<int>(std::clamp<std::uint64_t>(addressLimitBytes() / stackShare / stackBytes, 1,
                                                      std::numeric_limits<int>::max()));
}

} // namespace warpbench
