#pragma once

#include <QtGlobal>

#include <cuda.h>

namespace warpbench::gpu {

/// The driver functions in use. cuda.h's macros turn each name into that of its current version.
#define WARPBENCH_DRIVER_FUNCTIONS(X)                                                                        \
    X(cuCtxEnablePeerAccess)                                                                                 \
    X(cuCtxGetDevice)                                                                                        \
    X(cuCtxSetCurrent)                                                                                       \
    X(cuCtxSetLimit)                                                                                         \
    X(cuCtxSynchronize)                                                                                      \
    X(cuDeviceCanAccessPeer)                                                                                 \
    X(cuDeviceGet)                                                                                           \
    X(cuDeviceGetAttribute)                                                                                  \
    X(cuDeviceGetCount)                                                                                      \
    X(cuDeviceGetName)                                                                                       \
    X(cuDeviceGetPCIBusId)                                                                                   \
    X(cuDeviceGetUuid)                                                                                       \
    X(cuDevicePrimaryCtxRelease)                                                                             \
    X(cuDevicePrimaryCtxRetain)                                                                              \
    X(cuDeviceTotalMem)                                                                                      \
    X(cuDriverGetVersion)                                                                                    \
    X(cuEventCreate)                                                                                         \
    X(cuEventDestroy)                                                                                        \
    X(cuEventElapsedTime)                                                                                    \
    X(cuEventRecord)                                                                                         \
    X(cuFuncGetAttribute)                                                                                    \
    X(cuFuncSetAttribute)                                                                                    \
    X(cuGetErrorName)                                                                                        \
    X(cuGraphDestroy)                                                                                        \
    X(cuGraphExecDestroy)                                                                                    \
    X(cuGraphInstantiate)                                                                                    \
    X(cuGraphLaunch)                                                                                         \
    X(cuInit)                                                                                                \
    X(cuLaunchKernel)                                                                                        \
    X(cuLaunchKernelEx)                                                                                      \
    X(cuMemAddressFree)                                                                                      \
    X(cuMemAddressReserve)                                                                                   \
    X(cuMemAlloc)                                                                                            \
    X(cuMemCreate)                                                                                           \
    X(cuMemFree)                                                                                             \
    X(cuMemFreeHost)                                                                                         \
    X(cuMemGetInfo)                                                                                          \
    X(cuMemHostAlloc)                                                                                        \
    X(cuMemMap)                                                                                              \
    X(cuMemRelease)                                                                                          \
    X(cuMemSetAccess)                                                                                        \
    X(cuMemUnmap)                                                                                            \
    X(cuMemcpyDtoD)                                                                                          \
    X(cuMemcpyDtoH)                                                                                          \
    X(cuMemcpyDtoHAsync)                                                                                     \
    X(cuMemcpyHtoD)                                                                                          \
    X(cuMemcpyHtoDAsync)                                                                                     \
    X(cuMemcpyPeerAsync)                                                                                     \
    X(cuMemsetD8)                                                                                            \
    X(cuModuleGetFunction)                                                                                   \
    X(cuModuleGetGlobal)                                                                                     \
    X(cuModuleLoadData)                                                                                      \
    X(cuModuleUnload)                                                                                        \
    X(cuStreamBeginCapture)                                                                                  \
    X(cuStreamCreate)                                                                                        \
    X(cuStreamDestroy)                                                                                       \
    X(cuStreamEndCapture)                                                                                    \
    X(cuStreamSynchronize)

/// CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER, which early headers of CUDA 12 lack.
constexpr auto needsNewerDriver = static_cast<CUresult>(36);

/// Throws the Error that explains `status`, unless it is success.
void check(CUresult status, const char* call);

template <typename Signature>
class DriverFunction;

/// One entry point. An old driver may lack it, which is an error only if it is called.
template <typename... Arguments>
class DriverFunction<CUresult(Arguments...)> {
public:
    void bind(const char* name, QFunctionPointer address)
    {
        m_name = name;
        m_function = reinterpret_cast<CUresult (*)(Arguments...)>(address);
    }

    /// Calls it, and throws if it fails.
    void operator()(Arguments... arguments) const { check(status(arguments...), m_name); }

    CUresult status(Arguments... arguments) const noexcept
    {
        return m_function ? m_function(arguments...) : needsNewerDriver;
    }

private:
    const char* m_name = nullptr;
    CUresult (*m_function)(Arguments...) = nullptr;
};

struct Driver {
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares a member.
#define WARPBENCH_DECLARE(function) DriverFunction<decltype(::function)> function;
    WARPBENCH_DRIVER_FUNCTIONS(WARPBENCH_DECLARE)
#undef WARPBENCH_DECLARE
};

/// The NVIDIA driver, loaded on first use so that the program starts without one. Throws if there is none.
const Driver& driver();

} // namespace warpbench::gpu
