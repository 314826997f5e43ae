// The fake driver lies in System32, since Warpbench looks nowhere else. It is there only for those tests that
// set FAKE_DRIVER.

#include <windows.h>

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" BOOL WINAPI DllMain(HINSTANCE /*module*/, DWORD /*reason*/, void* /*reserved*/)
{
    return GetEnvironmentVariableW(L"FAKE_DRIVER", nullptr, 0) > 0 ? TRUE : FALSE;
}
