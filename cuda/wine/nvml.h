#pragma once

// nvml.dll: the header that its thunks are generated from, and what those call beside Linux's functions.

#define NVML_NO_UNVERSIONED_FUNC_DEFS // It declares every form under its own name.
#include "cuda/wine/call.h"
#include "cuda/wine/conversions.h"

#include <nvml.h>

#include <algorithm>
#include <climits>
#include <cstring>

namespace warpbench::wine {

inline nvmlReturn_t notSupported()
{
    return NVML_ERROR_NOT_SUPPORTED;
}

/// A long has 32 bits on Windows. A larger result becomes the largest that fits.
class LongResult {
public:
    explicit LongResult(unsigned* result) : m_result(result) {}
    LongResult(const LongResult&) = delete;
    LongResult& operator=(const LongResult&) = delete;

    ~LongResult()
    {
        if (m_result)
            *m_result = static_cast<unsigned>(std::min<unsigned long>(m_wide, UINT_MAX));
    }

    unsigned long* get() { return m_result ? &m_wide : nullptr; }

private:
    unsigned* m_result;
    unsigned long m_wide = 0;
};

/// A set of processors is an array of longs. Its bits lie in the same order, in half as many on Linux.
nvmlReturn_t askForAffinity(auto target, nvmlDevice_t device, unsigned count, unsigned* set, auto... scope)
{
    if (!set || count == 0)
        return target(device, count, nullptr, scope...);
    std::vector<unsigned long> wide(count / 2 + count % 2);
    const nvmlReturn_t status = target(device, static_cast<unsigned>(wide.size()), wide.data(), scope...);
    std::memcpy(set, wide.data(), count * sizeof(*set));
    return status;
}

} // namespace warpbench::wine
