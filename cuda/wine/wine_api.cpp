#include "cuda/wine/wine_api.h"

#include "cuda/tracer/system.h"
#include "cuda/wine/library.h"
#include "cuda/wine/missing_exports.h"

#include <windows.h>

#include <winternl.h>

#include <cstring>

namespace warpbench::wine {

std::string linuxPathOf(const char* windowsPath)
{
    static const auto convert = reinterpret_cast<char*(CDECL*)(const WCHAR*)>(
        windowsFunction("kernel32.dll", "wine_get_unix_file_name"));
    std::vector<WCHAR> wide(std::strlen(windowsPath) + 1);
    MultiByteToWideChar(CP_ACP, 0, windowsPath, -1, wide.data(), static_cast<int>(wide.size()));
    char* converted = convert(wide.data());
    std::string path = converted ? converted : "";
    HeapFree(GetProcessHeap(), 0, converted);
    return path;
}

std::vector<std::string> windowsEnvironment()
{
    std::vector<std::string> pairs;
    char* block = GetEnvironmentStringsA();
    for (const char* next = block; next && *next != '\0'; next += std::strlen(next) + 1)
        pairs.emplace_back(next);
    FreeEnvironmentStringsA(block);
    return pairs;
}

std::string windowsProgramName()
{
    constexpr DWORD maxPathLetters = 32'768;
    std::vector<WCHAR> wide(maxPathLetters);
    const auto length = static_cast<int>(GetModuleFileNameW(nullptr, wide.data(), maxPathLetters));
    std::string path(3 * wide.size(), '\0');
    path.resize(
        WideCharToMultiByte(CP_UTF8, 0, wide.data(), length, path.data(), 3 * length, nullptr, nullptr));
    return path.substr(path.rfind('\\') + 1);
}

namespace {

DWORD WINAPI runWork(void* work)
{
    reinterpret_cast<void (*)()>(work)();
    return 0;
}

} // namespace

void startWineThread(void (*work)())
{
    CloseHandle(CreateThread(nullptr, 0, runWork, reinterpret_cast<void*>(work), 0, nullptr));
}

bool isProgramEnding()
{
    return RtlDllShutdownInProgress() != FALSE;
}

void* windowsFunction(const char* dll, const char* name)
{
    HMODULE module = LoadLibraryA(dll);
    return module ? reinterpret_cast<void*>(GetProcAddress(module, name)) : nullptr;
}

} // namespace warpbench::wine

// What spelling an argument needs. A Wine thread does not run on the stack that Linux gave it.
namespace warpbench::tracer::system {

Stack threadStack()
{
    const auto* thread = reinterpret_cast<const NT_TIB*>(NtCurrentTeb());
    return {reinterpret_cast<std::uintptr_t>(thread->StackLimit),
            reinterpret_cast<std::uintptr_t>(thread->StackBase)};
}

bool copyIfReadable(void* target, const void* source, std::size_t sizeBytes)
{
    if (IsBadReadPtr(source, sizeBytes) != FALSE)
        return false;
    std::memcpy(target, source, sizeBytes);
    return true;
}

} // namespace warpbench::tracer::system

/// Without its Linux library the DLL does not load, as if it were missing on Windows. With it the DLL stays
/// for good, since CUDA may hold its callbacks.
// NOLINTNEXTLINE(readability-identifier-naming)
WARPBENCH_EXPORT BOOL WINAPI DllMain(HINSTANCE module, DWORD reason, void* /*reserved*/)
{
    if (reason != DLL_PROCESS_ATTACH)
        return TRUE;
    if (!warpbench::wine::openLibrary())
        return FALSE;
    if (warpbench::wine::library.isDrivers)
        warpbench::wine::withdrawMissingExports(module);
    return GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                              reinterpret_cast<const char*>(module), &module);
}
