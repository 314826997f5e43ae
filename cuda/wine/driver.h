#pragma once

// nvcuda.dll: the headers that its thunks are generated from, and what those call beside Linux's functions.

#define __CUDA_API_VERSION_INTERNAL // NOLINT(*-identifier-naming): it declares every form under its own name.
#include "cuda/wine/call.h"
#include "cuda/wine/conversions.h"

#include <cuda.h>
#include <cudaGL.h>
#include <cudaGLTypedefs.h>
#include <cudaProfiler.h>
#include <cudaProfilerTypedefs.h>
#include <cudaTypedefs.h>

inline bool isHostNode(CUgraphNodeType type)
{
    return type == CU_GRAPH_NODE_TYPE_HOST;
}

namespace warpbench::wine {

inline CUresult notSupported()
{
    return CUDA_ERROR_NOT_SUPPORTED;
}

/// One form of a function.
struct EntryPoint {
    std::string_view name;
    int sinceCuda;
    bool isPerThread;
    const char* symbol;
    void* thunk;
};

/// By name. It is generated.
std::span<const EntryPoint> entryPoints();

CUresult findProcedure(PFN_cuGetProcAddress_v11030 target, const char* name, void** function, int cudaVersion,
                       cuuint64_t flags);
CUresult findProcedure(PFN_cuGetProcAddress_v12000 target, const char* name, void** function, int cudaVersion,
                       cuuint64_t flags, CUdriverProcAddressQueryResult* outcome);

#if CUDA_VERSION >= 12010
/// Two of the attributes are paths.
CUresult setCoredumpAttribute(PFN_cuCoredumpSetAttribute_v12010 target, CUcoredumpSettings attribute,
                              void* value, std::size_t* sizeBytes);
#endif

} // namespace warpbench::wine
