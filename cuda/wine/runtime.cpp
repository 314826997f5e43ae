#include "cuda/wine/runtime.h"

#include "core/wine/contract.h"

namespace warpbench::wine {
namespace {

thread_local bool wasRefused = false;

void* withoutDriver()
{
    sayOnce(std::string(library.dllName) +
            " needs the bridge's own nvcuda.dll for callbacks and driver functions. "
            "'warpbench wine install' puts it in place.");
    return nullptr;
}

} // namespace

constexpr Library library{"cudart64_" WARPBENCH_RUNTIME ".dll", "libcudart.so." WARPBENCH_RUNTIME,
                          WARPBENCH_RUNTIME_VARIABLE WARPBENCH_RUNTIME,
                          "the toolkit of CUDA " WARPBENCH_RUNTIME " and with its runtime's wheel", false};

/// nvcuda.dll is loaded late, since a program must start, and be told so, where there is no driver.
const DriverServices& driverServices()
{
    static constexpr DriverServices none{[](void*) { return withoutDriver(); },
                                         [](void* function) { return function; },
                                         [](const char*, int, bool) { return withoutDriver(); }};
    static std::atomic<const DriverServices*> known = nullptr;
    if (!known) {
        void* ask = windowsFunction("nvcuda.dll", "warpbenchDriverServices1");
        known = ask ? reinterpret_cast<const DriverServices* (*)()>(ask)() : &none;
    }
    return *known;
}

cudaError_t notSupported()
{
    wasRefused = true;
    return cudaErrorNotSupported;
}

cudaError_t peekAtLastError(decltype(&cudaPeekAtLastError) target)
{
    const cudaError_t status = target();
    return status == cudaSuccess && wasRefused ? cudaErrorNotSupported : status;
}

cudaError_t takeLastError(decltype(&cudaGetLastError) target)
{
    const cudaError_t status = peekAtLastError(target);
    wasRefused = false;
    return status;
}

cudaError_t bridgeEntryPoint(const char* name, void** function, int cudaVersion, bool isPerThread,
                             cudaDriverEntryPointQueryResult* outcome)
{
    if (!*function)
        return cudaSuccess;
    *function = driverServices().entryPoint(name, cudaVersion, isPerThread);
    if (!*function && outcome)
        *outcome = cudaDriverEntryPointSymbolNotFound;
    return cudaSuccess;
}

int linuxRuntimeVersion()
{
    int version = CUDART_VERSION;
    reinterpret_cast<decltype(&cudaRuntimeGetVersion)>(linuxFunction("cudaRuntimeGetVersion"))(&version);
    return version;
}

} // namespace warpbench::wine
