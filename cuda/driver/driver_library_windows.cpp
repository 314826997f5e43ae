#include "cuda/driver/driver_library.h"

#include <windows.h>

#include <shlobj.h>

#include <array>

namespace warpbench::gpu {
namespace {

/// Asks Windows, because anyone can set %SystemRoot% and %ProgramFiles%.
HMODULE loadFrom(int knownFolder, const QString& rest)
{
    std::array<wchar_t, MAX_PATH> folder{};
    if (FAILED(SHGetFolderPathW(nullptr, knownFolder, nullptr, SHGFP_TYPE_CURRENT, folder.data())))
        return nullptr;
    return LoadLibraryExW((QString::fromWCharArray(folder.data()) + '\\' + rest).toStdWString().c_str(),
                          nullptr, LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_SYSTEM32);
}

} // namespace

DriverLibrary::DriverLibrary(Kind kind)
    : m_fileName(kind == Kind::Cuda ? "nvcuda.dll" : "nvml.dll"), m_handle(loadFrom(CSIDL_SYSTEM, m_fileName))
{
    if (!m_handle && kind == Kind::Nvml) // Where drivers from before DCH have it.
        m_handle = loadFrom(CSIDL_PROGRAM_FILES, R"(NVIDIA Corporation\NVSMI\)" + m_fileName);
}

QFunctionPointer DriverLibrary::resolve(const char* name) const
{
    return reinterpret_cast<QFunctionPointer>(GetProcAddress(static_cast<HMODULE>(m_handle), name));
}

} // namespace warpbench::gpu
