#include "cuda/wine/driver.h"

#include "cuda/wine/callbacks.h"

#include <algorithm>

namespace warpbench::wine {
namespace {

struct Choice {
    CUdriverProcAddressQueryResult outcome;
    void* thunk = nullptr;
};

/// A driver newer than the bridge may have changed the function's arguments since.
bool hasUnknownForm(const char* name, int cudaVersion, bool isPerThread)
{
    const auto ask = reinterpret_cast<PFN_cuGetProcAddress_v11030>(linuxFunction("cuGetProcAddress"));
    if (cudaVersion <= CUDA_VERSION || !ask)
        return false;
    const cuuint64_t flags = isPerThread ? CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM : 0;
    void* known = nullptr;
    void* wanted = nullptr;
    ask(name, &known, CUDA_VERSION, flags);
    return ask(name, &wanted, cudaVersion, flags) == CUDA_SUCCESS && wanted != known;
}

/// The newest form that is not above the request, for the stream asked for if the function has such forms.
Choice choose(const char* name, int cudaVersion, bool isPerThread)
{
    if (hasUnknownForm(name, cudaVersion, isPerThread)) {
        sayOnce(std::string(name) + " is not supported: its form in CUDA " +
                std::to_string(cudaVersion / 1000) + '.' + std::to_string(cudaVersion % 1000 / 10) +
                " is newer than this version of Warpbench.");
        return {CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND};
    }
    const auto forms = std::ranges::equal_range(entryPoints(), std::string_view(name), {}, &EntryPoint::name);
    if (forms.empty())
        return {CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND};
    const bool takesPerThread = isPerThread && std::ranges::any_of(forms, &EntryPoint::isPerThread);
    const auto fits = [&](const EntryPoint& form) {
        return form.isPerThread == takesPerThread && form.sinceCuda <= cudaVersion;
    };
    const EntryPoint best =
        std::ranges::max(forms, {}, [&](const EntryPoint& form) { return fits(form) ? form.sinceCuda : -1; });
    if (!fits(best))
        return {CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT};
    // Those that only Windows has are undated. They are handed out, to explain themselves when called.
    if (best.sinceCuda != 0 && !linuxFunction(best.symbol))
        return {CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND};
    return {CU_GET_PROC_ADDRESS_SUCCESS, best.thunk};
}

} // namespace

constexpr Library library{"nvcuda.dll", "libcuda.so.1", nullptr, "NVIDIA's driver", true};

const DriverServices& driverServices()
{
    static constexpr DriverServices services{callbackForLinux, callbackForWindows,
                                             [](const char* name, int cudaVersion, bool isPerThread) {
                                                 return choose(name, cudaVersion, isPerThread).thunk;
                                             }};
    return services;
}

WARPBENCH_EXPORT const DriverServices* warpbenchDriverServices1()
{
    return &driverServices();
}

CUresult findProcedure(PFN_cuGetProcAddress_v11030 /*target*/, const char* name, void** function,
                       int cudaVersion, cuuint64_t flags)
{
    const CUresult status = findProcedure(nullptr, name, function, cudaVersion, flags, nullptr);
    return status == CUDA_SUCCESS && !*function ? CUDA_ERROR_NOT_FOUND : status;
}

CUresult findProcedure(PFN_cuGetProcAddress_v12000 /*target*/, const char* name, void** function,
                       int cudaVersion, cuuint64_t flags, CUdriverProcAddressQueryResult* outcome)
{
    constexpr cuuint64_t perThread = CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM;
    if (!name || !function || flags > (perThread | CU_GET_PROC_ADDRESS_LEGACY_STREAM))
        return CUDA_ERROR_INVALID_VALUE;
    const Choice choice = choose(name, cudaVersion, (flags & perThread) != 0);
    *function = choice.thunk;
    if (outcome)
        *outcome = choice.outcome;
    return CUDA_SUCCESS;
}

#if CUDA_VERSION >= 12010
CUresult setCoredumpAttribute(PFN_cuCoredumpSetAttribute_v12010 target, CUcoredumpSettings attribute,
                              void* value, std::size_t* sizeBytes)
{
    if ((attribute != CU_COREDUMP_FILE && attribute != CU_COREDUMP_PIPE) || !value || !sizeBytes)
        return target(attribute, value, sizeBytes);
    std::string path = linuxPathOf(std::string(static_cast<const char*>(value), *sizeBytes).c_str());
    std::size_t pathBytes = path.size() + 1;
    return target(attribute, path.data(), &pathBytes);
}
#endif

} // namespace warpbench::wine
