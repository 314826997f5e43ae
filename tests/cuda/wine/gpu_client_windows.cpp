// A runtime program for a real GPU, which registers and launches its kernel as nvcc's host code does.
// Usage: gpu_client FATBIN

#include "tests/cuda/wine/client.h"
#include "tests/cuda/wine/registration.h"

#include <cudaTypedefs.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

using namespace warpbench::test;

namespace {

constexpr int count = 1'000'000;
constexpr std::size_t sizeBytes = count * sizeof(float);
float offset = 0;

void check(cudaError_t status)
{
    if (status != cudaSuccess) {
        echo(cudaGetErrorName(status));
        std::exit(1);
    }
}

void scale(float* values, int valueCount, double factor) // NOLINT(readability-non-const-parameter)
{
    cudaKernel_t kernel = nullptr;
    dim3 grid;
    dim3 block;
    std::size_t sharedBytes = 0;
    cudaStream_t stream = nullptr;
    std::array<void*, 3> arguments{static_cast<void*>(&values), &valueCount, &factor};
    check(__cudaGetKernel(&kernel, reinterpret_cast<const void*>(scale)));
    check(__cudaPopCallConfiguration(&grid, &block, &sharedBytes, static_cast<void*>(&stream)));
    check(__cudaLaunchKernel(kernel, grid, block, arguments.data(), sharedBytes, stream));
}

void launchScale(float* values, double factor, cudaStream_t stream)
{
    __cudaPushCallConfiguration({count / 256 + 1}, {256}, 0, stream);
    scale(values, count, factor);
}

void registerKernels(const char* path)
{
    std::ifstream file(path, std::ios::binary);
    static const std::string fatbin(std::istreambuf_iterator<char>(file), {});
    static FatbinWrapper wrapper{.data = fatbin.data()};
    static void** module = __cudaRegisterFatBinary(&wrapper);
    __cudaRegisterFunction(module, reinterpret_cast<const char*>(scale), static_cast<char*>(text("scale")),
                           "scale", -1, nullptr, nullptr, nullptr, nullptr, nullptr);
    __cudaRegisterVar(module, reinterpret_cast<char*>(&offset), static_cast<char*>(text("offset")), "offset",
                      0, sizeof(offset), 1, 0);
    __cudaRegisterFatBinaryEnd(module);
    (void)std::atexit([] { __cudaUnregisterFatBinary(module); });
}

void runGraphTwice(float* values, cudaStream_t stream)
{
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    launchScale(values, 1, stream);
    check(cudaLaunchHostFunc(stream, sayWhere, text("node")));
    check(cudaStreamEndCapture(stream, &graph));
    check(cudaGraphInstantiate(&executable, graph, 0));
    check(cudaGraphLaunch(executable, stream));
    check(cudaGraphLaunch(executable, stream));
    check(cudaStreamSynchronize(stream));
}

void useDriver(const char* fatbinPath)
{
    void* load = nullptr;
    CUmodule module = nullptr;
    check(cudaGetDriverEntryPointByVersion("cuModuleLoad", &load, 12'000, cudaEnableDefault));
    std::array<char, MAX_PATH> windowsPath{};
    GetFullPathNameA(fatbinPath, windowsPath.size(), windowsPath.data(), nullptr);
    echo("loading by path gives",
         reinterpret_cast<PFN_cuModuleLoad_v2000>(load)(&module, windowsPath.data()));
}

} // namespace

int main(int /*argc*/, char** argv)
{
    registerKernels(argv[1]);
    std::vector<float> values(count);
    std::iota(values.begin(), values.end(), 0.0F);
    float* onGpu = nullptr;
    cudaStream_t stream = nullptr;
    const float half = 0.5F;
    check(cudaMalloc(reinterpret_cast<void**>(&onGpu), sizeBytes));
    check(cudaStreamCreate(&stream));
    check(cudaMemcpyToSymbol(&offset, &half, sizeof(half)));
    check(cudaMemcpy(onGpu, values.data(), sizeBytes, cudaMemcpyHostToDevice));
    launchScale(onGpu, 2, stream);
    runGraphTwice(onGpu, stream);
    check(cudaMemcpy(values.data(), onGpu, sizeBytes, cudaMemcpyDeviceToHost));
    float expected = -0.5F;
    echo(std::ranges::count_if(values, [&](float value) { return value == (expected += 2); }),
         "values are right");

    struct {
        cudaPointerAttributes attributes;
        std::uint64_t after = 99;
    } guarded{};
    check(cudaPointerGetAttributes(&guarded.attributes, onGpu));
    echo("memory of type", guarded.attributes.type, "and then", guarded.after);
    useDriver(argv[1]);
    check(cudaFree(onGpu));
}
