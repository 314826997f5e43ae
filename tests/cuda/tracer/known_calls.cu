// Makes the calls that tst_gpu_tracing expects, one of which fails. With "spin" it launches until it is
// killed.

#include <nvtx3/nvToolsExt.h>

#include <array>
#include <cstdio>
#include <string_view>
#include <thread>

namespace {

/// The index is not known to the compiler, so the table must lie in local memory.
__global__ void lookUp(int* values, int index)
{
    int table[200]; // NOLINT(modernize-avoid-c-arrays)
    for (int entry = 0; entry < 200; ++entry)
        table[entry] = values[entry] + entry;
    values[256 + threadIdx.x] = table[index];
}

} // namespace

int main(int argc, char** argv)
{
    std::array<int, 1024> host{};
    int* values = nullptr;
    cudaStream_t stream = nullptr;
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;

    nvtxRangePushA("before CUDA");
    cudaMalloc(&values, sizeof(host));
    nvtxRangePop();
    cudaMemcpy(values, host.data(), sizeof(host), cudaMemcpyHostToDevice);
    cudaMemset(values, 0, 100);
    nvtxRangePushA("launch");
    lookUp<<<dim3(4, 3, 2), dim3(32, 2), 512>>>(values, 7);
    nvtxRangePop();
    cudaSetDevice(99);
    cudaGetLastError();
    std::thread([&] { cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking); }).join();
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
    lookUp<<<1, 32, 0, stream>>>(values, 8);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&executable, graph);
    cudaDeviceSynchronize();
    cudaGraphLaunch(executable, stream);
    cudaStreamSynchronize(stream);
    cudaMemcpy(host.data(), values, 2048, cudaMemcpyDeviceToHost);
    std::printf("%p %p %p %d\n", static_cast<void*>(values), static_cast<void*>(host.data()),
                static_cast<void*>(stream), host[256]);
    (void)std::fflush(stdout);

    while (argc > 1 && std::string_view(argv[1]) == "spin") {
        lookUp<<<1, 32>>>(values, 9);
        std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
    cudaFree(values);
    return 7;
}
