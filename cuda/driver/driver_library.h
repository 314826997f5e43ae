#pragma once

#include <QString>

#include <cstdint>

namespace warpbench::gpu {

/// One of the libraries that NVIDIA's driver installs. It stays loaded.
///
/// On Linux the loader finds it. On Windows only the driver's own folders are tried, since the usual search
/// would take a DLL that someone has left beside the program, in the current folder or on PATH.
class DriverLibrary {
public:
    enum class Kind : std::uint8_t { Cuda, Nvml };

    explicit DriverLibrary(Kind kind);

    bool isLoaded() const { return m_handle != nullptr; }
    const QString& fileName() const { return m_fileName; }

    /// Null if it has none of that name.
    QFunctionPointer resolve(const char* name) const;

private:
    QString m_fileName;
    void* m_handle = nullptr;
};

} // namespace warpbench::gpu
