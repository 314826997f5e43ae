// Loses time in each of the ways that a trace's advice names, for about equally long.

#include <nvtx3/nvToolsExt.h>

#include <thread>
#include <vector>

namespace {

__global__ void scale(float* values, int count)
{
    for (unsigned index = blockIdx.x * blockDim.x + threadIdx.x; index < count;
         index += gridDim.x * blockDim.x)
        values[index] *= 1.0001F;
}

__global__ void shuffle(float* values, int step)
{
    float table[256]; // NOLINT(modernize-avoid-c-arrays)
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    for (int entry = 0; entry < 256; ++entry)
        table[entry] = values[index] + static_cast<float>(entry);
    values[index] = table[(index * step) % 256];
}

template <typename Step>
void repeat(const char* name, int count, const Step& step)
{
    nvtxRangePushA(name);
    for (int round = 0; round < count; ++round)
        step();
    cudaDeviceSynchronize();
    nvtxRangePop();
}

} // namespace

int main()
{
    constexpr int count = 1 << 24;
    std::vector<float> host(count);
    float* values = nullptr;
    cudaMalloc(&values, count * sizeof(float));
    const auto scaleAll = [&] { scale<<<2048, 256>>>(values, count); };

    repeat("upload", 4,
           [&] { cudaMemcpy(values, host.data(), count * sizeof(float), cudaMemcpyHostToDevice); });
    repeat("local arrays", 4, [&] { shuffle<<<count / 256, 256>>>(values, 3); });
    repeat("short kernels", 5000, [&] { scale<<<1, 32>>>(values, 32); });
    repeat("one block", 10, [&] { scale<<<1, 256>>>(values, count / 8); });
    repeat("read back", 4000, [&] {
        scale<<<512, 256>>>(values, count / 16);
        cudaMemcpy(host.data(), values, sizeof(float), cudaMemcpyDeviceToHost);
    });
    repeat("scratch memory", 200, [&] {
        void* scratch = nullptr;
        cudaMalloc(&scratch, 1 << 26);
        scaleAll();
        cudaFree(scratch);
    });
    repeat("load a batch", 5, [&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
        scaleAll();
    });
    return cudaGetLastError() == cudaSuccess ? 0 : 1;
}
