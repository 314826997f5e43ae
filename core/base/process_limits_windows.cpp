#include "core/base/process_limits.h"

#include <QThread>

#include <windows.h>

#include <algorithm>
#include <limits>

namespace warpbench {
namespace {

MEMORYSTATUSEX memoryStatus()
{
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof status;
    GlobalMemoryStatusEx(&status);
    return status;
}

std::uint64_t askForMemoryBytes()
{
    std::uint64_t bytes = memoryStatus().ullTotalPhys;

    JOBOBJECT_EXTENDED_LIMIT_INFORMATION job{};
    QueryInformationJobObject(nullptr, JobObjectExtendedLimitInformation, &job, sizeof job, nullptr);
    if ((job.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_PROCESS_MEMORY) != 0)
        bytes = std::min<std::uint64_t>(bytes, job.ProcessMemoryLimit);
    if ((job.BasicLimitInformation.LimitFlags & JOB_OBJECT_LIMIT_JOB_MEMORY) != 0)
        bytes = std::min<std::uint64_t>(bytes, job.JobMemoryLimit);
    return bytes;
}

} // namespace

void fitToProcessLimits() {}

/// Only once, because under Wine a thread that asks at the same moment as another is told 0.
std::uint64_t memoryLimitBytes()
{
    static const std::uint64_t bytes = askForMemoryBytes();
    return bytes;
}

std::uint64_t availableMemoryBytes()
{
    return memoryStatus().ullAvailPhys;
}

int usableCores()
{
    return QThread::idealThreadCount();
}

int mostThreads()
{
    return std::numeric_limits<int>::max();
}

} // namespace warpbench
