// A stand-in for libnvidia-ml.so.1 with the functions that take a long.

#include "tests/fakes/echo.h"

#include <nvml.h>

// NOLINTBEGIN(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
nvmlReturn_t nvmlDeviceGetCpuAffinityWithinScope(nvmlDevice_t, unsigned count, unsigned long* set,
                                                 nvmlAffinityScope_t scope)
{
    for (unsigned index = 0; index < count; ++index)
        set[index] = (2UL * index + 2) << 32 | (2UL * index + 1);
    warpbench::fake::echo("nvmlDeviceGetCpuAffinityWithinScope", count, scope);
    return NVML_SUCCESS;
}

nvmlReturn_t nvmlDeviceGetLastBBXFlushTime(nvmlDevice_t, unsigned long long*, unsigned long* durationUs)
{
    *durationUs = 77;
    return NVML_SUCCESS;
}
// NOLINTEND(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
