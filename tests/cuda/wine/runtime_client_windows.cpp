// Calls the runtime's DLL that it is linked to, and prints what comes back.

#define CUDA_API_PER_THREAD_DEFAULT_STREAM

#include "tests/cuda/wine/client.h"
#include "tests/cuda/wine/registration.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" cudaError_t cudaD3D11GetDevice(int* device, void* adapter);

using namespace warpbench::test;

namespace {

void launch()
{
    int last = 10;
    __cudaRegisterFunction(__cudaRegisterFatBinary(handle<void*>(1)), handle<const char*>(2), nullptr, "add",
                           -1, nullptr, nullptr, nullptr, nullptr, &last);
    __cudaPushCallConfiguration({1, 2, 3}, {4, 5, 6}, 7, handle<cudaStream_t>(8));
    double value = 2.5;
    void* arguments = &value;
    echo(cudaGetErrorString(cudaLaunchKernel(nullptr, {1, 2, 3}, {4, 5, 6}, &arguments, 7, nullptr)));
}

void passStructs()
{
    const cudaChannelFormatDesc format = cudaCreateChannelDesc(8, 16, 24, 32, cudaChannelFormatKindFloat);
    echo(format.x, format.w, format.f);
    struct {
        cudaPointerAttributes attributes;
        std::uint64_t after = 99;
    } guarded{};
    cudaPointerGetAttributes(&guarded.attributes, handle<void*>(3));
    echo(guarded.attributes.hostPointer, guarded.after);
}

} // namespace

int main()
{
    int version = 0;
    cudaRuntimeGetVersion(&version);
    echo("CUDA", version / 1000);
    launch();
    cudaMemset3D({handle<void*>(1), 2, 3, 4}, 5, {6, 7, 8});
    passStructs();
    cudaLaunchHostFunc(nullptr, sayWhere, text("host function"));

    void* function = nullptr;
    cudaGetDriverEntryPointByVersion("cuStreamQuery", &function, 12'000, cudaEnableDefault);
    reinterpret_cast<int (*)(void*)>(function)(nullptr);

    const cudaError_t refusal = cudaD3D11GetDevice(&version, nullptr);
    const cudaError_t peeked = cudaPeekAtLastError();
    const cudaError_t taken = cudaGetLastError();
    echo(refusal, peeked, taken, cudaGetLastError());
}
