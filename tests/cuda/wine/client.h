#pragma once

// What the bridge's Windows clients share.

#include "tests/fakes/echo.h"

#include <windows.h>

#include <cstdint>

namespace warpbench::test {

using fake::echo;

template <typename Handle>
Handle handle(std::uintptr_t number)
{
    return reinterpret_cast<Handle>(number); // NOLINT(performance-no-int-to-ptr)
}

inline const DWORD mainThread = GetCurrentThreadId();

/// On a thread that Wine does not know, the id and the stack are those of some other thread.
inline const char* thisThread()
{
    ULONG_PTR low = 0;
    ULONG_PTR high = 0;
    GetCurrentThreadStackLimits(&low, &high);
    const auto here = reinterpret_cast<ULONG_PTR>(&low);
    if (here < low || here > high)
        return "a stranger";
    return GetCurrentThreadId() == mainThread ? "the main thread" : "another Wine thread";
}

inline void sayWhere(void* text)
{
    echo(static_cast<const char*>(text), "on", thisThread());
}

inline void* text(const char* literal)
{
    return const_cast<char*>(literal);
}

} // namespace warpbench::test
