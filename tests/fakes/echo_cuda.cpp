// A stand-in for libcuda.so.1 with the functions that are hard to bridge. As the real one does, it calls back
// on threads of its own, and waits for them when the process ends. It claims to be of CUDA 14.

#include "tests/fakes/echo.h"

#define __CUDA_API_VERSION_INTERNAL // NOLINT(*-identifier-naming)
#include <cuda.h>

#include <cstdlib>
#include <string_view>
#include <thread>
#include <vector>

using namespace warpbench::fake;

namespace {

std::vector<std::jthread> callbackThreads;
CUDA_HOST_NODE_PARAMS hostNode;

CUresult succeed(const auto&... values)
{
    echo(values...);
    return CUDA_SUCCESS;
}

CUresult loadFrom(const char* path)
{
    const std::string word = firstWordIn(path);
    return word.empty() ? CUDA_ERROR_FILE_NOT_FOUND : succeed("read", word);
}

CUresult later(auto function, auto... arguments)
{
    callbackThreads.emplace_back(function, arguments...);
    return CUDA_SUCCESS;
}

} // namespace

// NOLINTBEGIN(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
CUresult cuInit(unsigned)
{
    const char* devices = std::getenv("CUDA_VISIBLE_DEVICES");
    return succeed("cuInit sees", devices ? devices : "all");
}
CUresult cuDeviceGetCount(int* count)
{
    *count = 3;
    return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                        unsigned blockY, unsigned blockZ, unsigned sharedBytes, CUstream stream,
                        void** parameters, void** extra)
{
    return succeed("cuLaunchKernel", gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, stream,
                   *static_cast<int*>(*parameters), static_cast<void*>(extra));
}
CUresult cuTexRefSetMipmapLevelClamp(CUtexref texture, float low, float high)
{
    return succeed("cuTexRefSetMipmapLevelClamp", texture, low, high);
}
CUresult cuIpcOpenMemHandle_v2(CUdeviceptr* address, CUipcMemHandle handle, unsigned flags)
{
    *address = 0x7f12'3456'789a;
    return succeed("cuIpcOpenMemHandle", handle.reserved[0], handle.reserved[63], flags);
}
CUresult cuMemAdvise_v2(CUdeviceptr address, std::size_t sizeBytes, CUmem_advise advice,
                        CUmemLocation location)
{
    return succeed("cuMemAdvise", address, sizeBytes, advice, location.type, location.id);
}

CUresult cuModuleLoad(CUmodule*, const char* path)
{
    return loadFrom(path);
}
CUresult cuLibraryLoadFromFile(CUlibrary*, const char* path, CUjit_option*, void**, unsigned,
                               CUlibraryOption*, void**, unsigned)
{
    return loadFrom(path);
}
CUresult cuCoredumpSetAttribute(CUcoredumpSettings, void* path, std::size_t*)
{
    return loadFrom(static_cast<const char*>(path));
}
CUresult cuGraphDebugDotPrint(CUgraph, const char* path, unsigned)
{
    return std::ofstream(path) << "digraph" ? CUDA_SUCCESS : CUDA_ERROR_OPERATING_SYSTEM;
}

CUresult cuStreamQuery(CUstream)
{
    return succeed(__func__);
}
CUresult cuStreamQuery_ptsz(CUstream)
{
    return succeed(__func__);
}
CUresult cuCtxCreate(CUcontext*, unsigned, CUdevice)
{
    return succeed(__func__);
}
CUresult cuCtxCreate_v2(CUcontext*, unsigned, CUdevice)
{
    return succeed(__func__);
}
CUresult cuCtxCreate_v3(CUcontext*, CUexecAffinityParam*, int, unsigned, CUdevice)
{
    return succeed(__func__);
}

/// In CUDA 14 cuStreamQuery has a new form.
CUresult cuGetProcAddress(const char* name, void** function, int cudaVersion, cuuint64_t)
{
    const bool isNew = cudaVersion >= 14'000 && std::string_view(name) == "cuStreamQuery";
    *function = isNew ? reinterpret_cast<void*>(cuInit) : reinterpret_cast<void*>(cuStreamQuery);
    return CUDA_SUCCESS;
}
CUresult cuGetProcAddress_v2(const char* name, void** function, int cudaVersion, cuuint64_t flags,
                             CUdriverProcAddressQueryResult*)
{
    return cuGetProcAddress(name, function, cudaVersion, flags);
}

CUresult cuCtxSynchronize()
{
    callbackThreads.clear();
    return CUDA_SUCCESS;
}
CUresult cuLaunchHostFunc(CUstream, CUhostFn function, void* data)
{
    return function ? later(function, data) : CUDA_ERROR_INVALID_VALUE;
}
CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback function, void* data, unsigned)
{
    return later(function, stream, CUDA_ERROR_LAUNCH_FAILED, data);
}
CUresult cuUserObjectCreate(CUuserObject*, void* data, CUhostFn destroy, unsigned, unsigned)
{
    return later(destroy, data);
}
CUresult cuLogsRegisterCallback(CUlogsCallback function, void* data, CUlogsCallbackHandle*)
{
    static std::string message = "careful";
    return later(function, data, CU_LOG_LEVEL_WARNING, message.data(), message.size());
}
CUresult cuOccupancyMaxPotentialBlockSize(int*, int* blockSize, CUfunction, CUoccupancyB2DSize sharedBytesFor,
                                          std::size_t, int)
{
    *blockSize = static_cast<int>(sharedBytesFor(64) >> 32);
    return CUDA_SUCCESS;
}

CUresult cuGraphAddHostNode(CUgraphNode*, CUgraph, const CUgraphNode*, std::size_t,
                            const CUDA_HOST_NODE_PARAMS* node)
{
    hostNode = *node;
    return CUDA_SUCCESS;
}
CUresult cuGraphAddNode_v2(CUgraphNode*, CUgraph, const CUgraphNode*, const CUgraphEdgeData*, std::size_t,
                           CUgraphNodeParams* node)
{
    if (node->type == CU_GRAPH_NODE_TYPE_HOST)
        hostNode = {node->host.fn, node->host.userData};
    else
        node->alloc.dptr = 4096;
    return CUDA_SUCCESS;
}
CUresult cuGraphHostNodeGetParams(CUgraphNode, CUDA_HOST_NODE_PARAMS* node)
{
    *node = hostNode;
    return CUDA_SUCCESS;
}
CUresult cuGraphLaunch(CUgraphExec, CUstream)
{
    return later(hostNode.fn, hostNode.userData);
}
// NOLINTEND(readability-named-parameter,readability-inconsistent-declaration-parameter-name)
