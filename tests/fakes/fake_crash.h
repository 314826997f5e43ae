#pragma once

#ifdef _WIN32
#include <windows.h>
#else
#include <csignal>
#endif

namespace warpbench::fake {

/// Ends the process at once, and leaves no core file and no dialog.
inline void crash()
{
#ifdef _WIN32
    TerminateProcess(GetCurrentProcess(), STATUS_ACCESS_VIOLATION);
#else
    (void)std::raise(SIGKILL);
#endif
}

} // namespace warpbench::fake
