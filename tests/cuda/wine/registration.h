#pragma once

// What the host code that nvcc writes calls. Only nvcc can include the headers that declare it.

#include <cuda_runtime_api.h>

/// As in nvcc's fatbinary_section.h.
struct FatbinWrapper {
    int magic = 0x466243b1;
    int version = 1;
    const void* data = nullptr;
    void* fileName = nullptr;
};

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void** __cudaRegisterFatBinary(void* fatbin);
void __cudaRegisterFatBinaryEnd(void** fatbin);
void __cudaUnregisterFatBinary(void** fatbin);
void __cudaRegisterFunction(void** fatbin, const char* host, char* device, const char* name, int threadLimit,
                            uint3* thread, uint3* block, dim3* blockSize, dim3* gridSize, int* warpSize);
void __cudaRegisterVar(void** fatbin, char* host, char* device, const char* name, int isExternal,
                       std::size_t sizeBytes, int isConstant, int isGlobal);
unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, std::size_t sharedBytes, cudaStream_t stream);
cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, std::size_t* sharedBytes, void* stream);
cudaError_t __cudaGetKernel(cudaKernel_t* kernel, const void* host);
cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void** arguments,
                               std::size_t sharedBytes, cudaStream_t stream);
}
// NOLINTEND(readability-identifier-naming)
