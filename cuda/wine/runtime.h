#pragma once

// cudart64_12.dll and cudart64_13.dll, each built with its own CUDA's headers: those that the thunks are
// generated from, and what the thunks call beside Linux's functions.

#define __CUDA_API_VERSION_INTERNAL // NOLINT(*-identifier-naming): it declares every form under its own name.
#include "cuda/wine/call.h"
#include "cuda/wine/conversions.h"

#include <cuda_gl_interop.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime_api.h>

#include <cstring>

inline bool isHostNode(cudaGraphNodeType type)
{
    return type == cudaGraphNodeTypeHost;
}

namespace warpbench::wine {

/// It also becomes the thread's last error, which is how many programs learn of one.
cudaError_t notSupported();

cudaError_t takeLastError(decltype(&cudaGetLastError) target);
cudaError_t peekAtLastError(decltype(&cudaPeekAtLastError) target);

/// Replaces the Linux driver's function, which the runtime has found, by the bridge's.
cudaError_t bridgeEntryPoint(const char* name, void** function, int cudaVersion, bool isPerThread,
                             cudaDriverEntryPointQueryResult* outcome);

int linuxRuntimeVersion();

template <unsigned long long Default>
cudaError_t findEntryPoint(auto target, const char* name, void** function, unsigned cudaVersion,
                           unsigned long long flags, cudaDriverEntryPointQueryResult* outcome)
{
    const cudaError_t status = target(name, function, cudaVersion, flags, outcome);
    const bool isPerThread =
        (flags == cudaEnableDefault ? Default : flags) == cudaEnablePerThreadDefaultStream;
    return status != cudaSuccess
               ? status
               : bridgeEntryPoint(name, function, static_cast<int>(cudaVersion), isPerThread, outcome);
}

template <unsigned long long Default>
cudaError_t findEntryPoint(auto target, const char* name, void** function, unsigned long long flags,
                           cudaDriverEntryPointQueryResult* outcome)
{
    return findEntryPoint<Default>([&](auto...) { return target(name, function, flags, outcome); }, name,
                                   function, static_cast<unsigned>(linuxRuntimeVersion()), flags, outcome);
}

#if CUDART_VERSION >= 13000
/// The struct ends in reserved longs, so Linux would write past the end of the program's.
class PointerAttributesResult {
public:
    explicit PointerAttributesResult(cudaPointerAttributes* result) : m_result(result) {}
    PointerAttributesResult(const PointerAttributesResult&) = delete;
    PointerAttributesResult& operator=(const PointerAttributesResult&) = delete;

    ~PointerAttributesResult()
    {
        static_assert(offsetof(cudaPointerAttributes, reserved) + sizeof(m_wide.reserved) == sizeof(m_wide));
        if (m_result)
            std::memcpy(m_result, &m_wide, sizeof(m_wide) - sizeof(m_wide.reserved) / 2);
    }

    cudaPointerAttributes* get() { return m_result ? &m_wide : nullptr; }

private:
    cudaPointerAttributes* m_result;
    cudaPointerAttributes m_wide{};
};
#endif

} // namespace warpbench::wine
