#include "core/base/process_limits.h"

#include <QThread>

#include <windows.h>

#include <algorithm>
#include <limits>

namespace warpbench {
namespace {

std::uint64_t askForMemoryBytes()
{
    MEMORYSTATUSEX status{};
    status.dwLength = sizeof status;
    GlobalMemoryStatusEx(&status);
    std::uint64_t bytes = status.ullTotalPhys;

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
std::uint64_t usableMemoryBytes()
{
    static const std::uint64_t bytes = askForMemoryBytes();
    return bytes;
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
