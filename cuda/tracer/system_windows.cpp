#include "cuda/tracer/system.h"

#include <windows.h>

#include <psapi.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <span>
#include <utility>

namespace warpbench::tracer::system {
namespace {

using WideText = std::array<wchar_t, std::tuple_size_v<Text>>;

/// A view of a file starts at a multiple of this.
constexpr std::uint64_t viewGrainBytes = 1 << 16;

Text narrow(const wchar_t* wide)
{
    Text text{};
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text.data(), static_cast<int>(text.size() - 1), nullptr,
                        nullptr);
    return text;
}

WideText widen(const char* text)
{
    WideText wide{};
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide.data(), static_cast<int>(wide.size() - 1));
    return wide;
}

/// The program may not have declared that it takes long paths, and this form needs no such word.
WideText longPath(std::string_view path)
{
    const bool isShare = path.starts_with(R"(\\)");
    Text full{};
    const std::size_t start =
        std::string_view(isShare ? R"(\\?\UNC)" : R"(\\?\)").copy(full.data(), full.size());
    path.copy(&full[start], full.size() - start - 1, isShare ? 1 : 0);
    std::ranges::replace(full, '/', '\\');
    return widen(full.data());
}

Text pathOf(HMODULE module)
{
    WideText path{};
    GetModuleFileNameW(module, path.data(), static_cast<DWORD>(path.size() - 1));
    return narrow(path.data());
}

void WINAPI call(void* work)
{
    reinterpret_cast<void (*)()>(work)();
}

/// Once Windows holds one of its functions, the library must never be unloaded.
void stayLoaded()
{
    HMODULE self = nullptr;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                       reinterpret_cast<LPCWSTR>(&stayLoaded), &self);
}

/// Points a module's imports of one function at another.
void redirectImports(HMODULE module, const void* from, void* to)
{
    auto* base = reinterpret_cast<char*>(module);
    const auto* headers =
        reinterpret_cast<IMAGE_NT_HEADERS*>(base + reinterpret_cast<IMAGE_DOS_HEADER*>(base)->e_lfanew);
    const IMAGE_DATA_DIRECTORY table = headers->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IAT];
    for (void*& slot :
         std::span(reinterpret_cast<void**>(base + table.VirtualAddress), table.Size / sizeof(void*))) {
        DWORD protection = 0;
        void* place = static_cast<void*>(&slot);
        if (slot == from && VirtualProtect(place, sizeof(slot), PAGE_READWRITE, &protection) != 0) {
            std::atomic_ref<void*>(slot).store(to);
            VirtualProtect(place, sizeof(slot), protection, &protection);
        }
    }
}

void (*beforeExit)() = nullptr;
void(WINAPI* exitProcess)(UINT) = nullptr;

void WINAPI finishAndExit(UINT exitCode)
{
    beforeExit();
    exitProcess(exitCode);
}

} // namespace

ThreadStateGuard::ThreadStateGuard() : m_errno(errno), m_systemState(GetLastError()) {}

ThreadStateGuard::~ThreadStateGuard()
{
    errno = m_errno;
    SetLastError(m_systemState);
}

std::uint32_t processId()
{
    return GetCurrentProcessId();
}

std::uint32_t threadId()
{
    return GetCurrentThreadId();
}

Text programName()
{
    const Text path = pathOf(nullptr);
    const std::string_view whole = path.data();
    Text name{};
    whole.copy(name.data(), name.size(), whole.rfind('\\') + 1);
    return name;
}

Text threadName()
{
    // MinGW's headers lack it.
    const auto describe = reinterpret_cast<HRESULT(WINAPI*)(HANDLE, PWSTR*)>(
        functionIn(loadedLibrary("kernelbase.dll"), "GetThreadDescription"));
    PWSTR description = nullptr;
    if (!describe || FAILED(describe(GetCurrentThread(), &description)))
        return {};
    const Text name = narrow(description);
    LocalFree(description);
    return name;
}

/// Not getenv(), whose copy of the environment may be older, and in a code page that lacks the path's
/// letters.
Text variable(const char* name)
{
    WideText value{};
    GetEnvironmentVariableW(widen(name).data(), value.data(), static_cast<DWORD>(value.size()));
    return narrow(value.data());
}

void onceInProcess(void (*work)())
{
    static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
    const auto run = [](INIT_ONCE* /*once*/, void* function, void** /*result*/) {
        stayLoaded();
        call(function);
        return TRUE;
    };
    InitOnceExecuteOnce(&once, run, reinterpret_cast<void*>(work), nullptr);
}

void aroundFork(void (* /*before*/)(), void (* /*inParent*/)(), void (* /*inCopy*/)()) {}

void atThreadEnd(void (*work)())
{
    static const DWORD slot = FlsAlloc(call);
    FlsSetValue(slot, reinterpret_cast<void*>(work));
}

/// A DLL's atexit() runs only after Windows has ended all other threads, CUPTI's among them. Every orderly
/// end passes through ExitProcess(), which calls ntdll's RtlExitUserProcess(), so that call is taken instead.
void atProgramEnd(void (*work)())
{
    void* original = functionIn(loadedLibrary("ntdll.dll"), "RtlExitUserProcess");
    if (!original)
        return;
    beforeExit = work;
    exitProcess = reinterpret_cast<decltype(exitProcess)>(original);
    for (const char* name : {"kernel32.dll", "kernelbase.dll"})
        redirectImports(static_cast<HMODULE>(loadedLibrary(name)), original,
                        reinterpret_cast<void*>(finishAndExit));
}

void runInBackground(void (*work)())
{
    const auto run = [](void* function) -> DWORD {
        call(function);
        return 0;
    };
    if (HANDLE thread = CreateThread(nullptr, 0, run, reinterpret_cast<void*>(work), 0, nullptr))
        CloseHandle(thread);
}

Stack threadStack()
{
    ULONG_PTR low = 0;
    ULONG_PTR high = 0;
    GetCurrentThreadStackLimits(&low, &high);
    return {low, high};
}

bool copyIfReadable(void* target, const void* source, std::size_t sizeBytes)
{
    const ThreadStateGuard here;
    return ReadProcessMemory(GetCurrentProcess(), source, target, sizeBytes, nullptr) != 0;
}

Room roomFor(const char* path)
{
    const std::string_view file = path;
    ULARGE_INTEGER free{};
    ULARGE_INTEGER all{};
    if (GetDiskFreeSpaceExW(longPath(file.substr(0, file.find_last_of("/\\") + 1)).data(), &free, &all,
                            nullptr) == 0)
        return {};
    return {UINT64_MAX, free.QuadPart, all.QuadPart};
}

/// Making the mapping makes the file that long.
char* mapFile(const char* path, std::uint64_t offset, std::size_t sizeBytes)
{
    const auto high = [](std::uint64_t number) { return static_cast<DWORD>(number >> 32); };
    HANDLE file = CreateFileW(longPath(path).data(), GENERIC_READ | GENERIC_WRITE,
                              FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              offset == 0 ? CREATE_NEW : OPEN_EXISTING, FILE_ATTRIBUTE_TEMPORARY, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return nullptr;
    const std::uint64_t start = offset / viewGrainBytes * viewGrainBytes;
    const std::uint64_t end = offset + sizeBytes;
    HANDLE mapping =
        CreateFileMappingW(file, nullptr, PAGE_READWRITE, high(end), static_cast<DWORD>(end), nullptr);
    CloseHandle(file);
    if (!mapping)
        return nullptr;
    void* view = MapViewOfFile(mapping, FILE_MAP_WRITE, high(start), static_cast<DWORD>(start), end - start);
    CloseHandle(mapping);
    return view ? static_cast<char*>(view) + (offset - start) : nullptr;
}

void unmapFile(char* memory, std::size_t /*sizeBytes*/)
{
    UnmapViewOfFile(memory - reinterpret_cast<std::uintptr_t>(memory) % viewGrainBytes);
}

void* loadedLibrary(const char* name)
{
    HMODULE module = nullptr;
    GetModuleHandleExW(0, widen(name).data(), &module);
    return module;
}

void* loadLibrary(const char* path, std::string& problem)
{
    HMODULE module = LoadLibraryExW(widen(path).data(), nullptr,
                                    LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (const DWORD error = GetLastError(); !module) {
        const bool lacksOther =
            error == ERROR_MOD_NOT_FOUND && GetFileAttributesW(widen(path).data()) != INVALID_FILE_ATTRIBUTES;
        problem = path + (lacksOther ? ": it needs Microsoft's Visual C++ Redistributable"
                                     : ": Windows error " + std::to_string(error));
    }
    return module;
}

void* functionIn(void* library, const char* name)
{
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

void* driverFunction(const char* name)
{
    void* driver = loadedLibrary("nvcuda.dll");
    return driver ? functionIn(driver, name) : nullptr;
}

std::vector<std::string> libraryNames()
{
    static auto* const before = new std::vector<HMODULE>;
    std::vector<HMODULE> modules(2048);
    DWORD sizeBytes = 0;
    EnumProcessModules(GetCurrentProcess(), modules.data(),
                       static_cast<DWORD>(modules.size() * sizeof(HMODULE)), &sizeBytes);
    modules.resize(std::min(modules.size(), sizeBytes / sizeof(HMODULE)));
    std::vector<std::string> names;
    if (std::exchange(*before, modules) != modules) {
        for (HMODULE module : modules)
            names.emplace_back(pathOf(module).data());
    }
    return names;
}

std::string realPath(const std::string& name)
{
    std::string path = name;
    std::ranges::replace(path, '\\', '/');
    return path;
}

std::string toUtf8(std::wstring_view text)
{
    std::string utf8(3 * text.size(), '\0');
    utf8.resize(static_cast<std::size_t>(
        WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()), utf8.data(),
                            static_cast<int>(utf8.size()), nullptr, nullptr)));
    return utf8;
}

} // namespace warpbench::tracer::system
