#pragma once

namespace warpbench::wine {

/// What nvcuda.dll also does for the runtime's DLLs. A graph may be built through one and read through
/// another.
struct DriverServices {
    void* (*callbackForLinux)(void* windowsFunction);
    void* (*callbackForWindows)(void* linuxFunction);

    /// The bridge's form of a driver function, as cuGetProcAddress chooses it, or null.
    void* (*entryPoint)(const char* name, int cudaVersion, bool isPerThread);
};

/// Each DLL defines its own way to them.
const DriverServices& driverServices();

} // namespace warpbench::wine
