// A stand-in for libcudart.so.12 or .13, by the headers that it is built with.

#include "tests/fakes/echo.h"

#include <cuda_runtime_api.h>

#include <thread>

using namespace warpbench::fake;

// NOLINTBEGIN(readability-named-parameter,readability-inconsistent-declaration-parameter-name,*-identifier-naming)
extern "C" {

cudaError_t cudaRuntimeGetVersion(int* version)
{
    *version = CUDART_VERSION;
    return cudaSuccess;
}
cudaError_t cudaGetLastError()
{
    return cudaSuccess;
}
cudaError_t cudaPeekAtLastError()
{
    return cudaSuccess;
}
const char* cudaGetErrorString(cudaError_t)
{
    return "some error";
}

void** __cudaRegisterFatBinary(void* fatbin)
{
    return static_cast<void**>(fatbin);
}
void __cudaRegisterFunction(void** fatbin, const char* host, char*, const char* name, int limit, uint3*,
                            uint3*, dim3*, dim3*, const int* last)
{
    echo("__cudaRegisterFunction", static_cast<void*>(fatbin), static_cast<const void*>(host), name, limit,
         *last);
}
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t sharedBytes, cudaStream_t stream)
{
    echo("__cudaPushCallConfiguration", grid.x, grid.y, grid.z, block.x, block.y, block.z, sharedBytes,
         stream);
    return 0;
}
cudaError_t cudaLaunchKernel_ptsz(const void*, dim3 grid, dim3 block, void** arguments,
                                  std::size_t sharedBytes, cudaStream_t)
{
    echo("cudaLaunchKernel_ptsz", grid.z, block.z, *static_cast<double*>(*arguments), sharedBytes);
    return cudaErrorInvalidConfiguration;
}

cudaError_t cudaMemset3D_ptds(cudaPitchedPtr memory, int value, cudaExtent extent)
{
    echo("cudaMemset3D", memory.ptr, memory.pitch, memory.ysize, value, extent.width, extent.depth);
    return cudaSuccess;
}
cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w, cudaChannelFormatKind kind)
{
    return {x, y, z, w, kind};
}
cudaError_t cudaPointerGetAttributes(cudaPointerAttributes* attributes, const void* pointer)
{
    *attributes = {};
    attributes->hostPointer = const_cast<void*>(pointer);
    return cudaSuccess;
}
cudaError_t cudaLaunchHostFunc_ptsz(cudaStream_t, cudaHostFn_t function, void* data)
{
    std::thread(function, data).join();
    return cudaSuccess;
}
cudaError_t cudaGetDriverEntryPointByVersion_ptsz(const char*, void** function, unsigned, unsigned long long,
                                                  cudaDriverEntryPointQueryResult*)
{
    *function = reinterpret_cast<void*>(cudaGetLastError);
    return cudaSuccess;
}
}
// NOLINTEND(readability-named-parameter,readability-inconsistent-declaration-parameter-name,*-identifier-naming)
