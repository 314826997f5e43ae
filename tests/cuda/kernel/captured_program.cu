// Launches the kernel that its argument names, and prints whether the results are right.

#include <cub/device/device_radix_sort.cuh>

#include <algorithm>
#include <cfloat>
#include <cstdio>
#include <map>
#include <string>
#include <vector>

constexpr int count = 1 << 20;
constexpr int threads = 256;
constexpr int blocks = count / threads;

struct Node {
    const Node* next;
    const float* values;
};

struct Job {
    int length;
    float* out;
    const Node* list;
};

// NOLINTBEGIN(misc-use-internal-linkage): the tests replace these by their names.
__constant__ float factor;
__device__ int visits;

__device__ int thread()
{
    return static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x);
}

__global__ void twice(float* out, const float* in, int length)
{
    if (thread() < length)
        out[thread()] = fmaxf(0, 2 * in[thread()]);
}

__global__ void masked(float* out, const float* in, int length)
{
    if (thread() < length)
        out[thread()] = thread() % 4 != 0 ? -FLT_MAX : logf(in[thread()]);
}

__global__ void nudged(float* out, const float* in, int length)
{
    if (thread() < length)
        out[thread()] += 1e-5F * in[thread()];
}

__global__ void gathered(float* out, const float* table)
{
    out[thread()] = table[blockIdx.x * 20 * count + threadIdx.x];
}

__global__ void linked(Job job)
{
    for (const Node* node = job.list; node != nullptr; node = node->next)
        job.out[thread()] += factor * node->values[thread()];
    atomicAdd(&visits, 1);
}

__global__ void atomic(float* out, const float* in)
{
    atomicAdd(out + thread() % 64, 1.1F + in[thread()] / 7);
}

__global__ void racing(int* out, int* next)
{
    out[atomicAdd(next, 1)] = thread();
}

__global__ void highest(int* out, const float* in)
{
    for (int part = 0; part < 8; ++part)
        atomicMax(out, static_cast<int>(in[part * count + thread()]));
}

__global__ void textured(float* out, cudaTextureObject_t texture)
{
    out[thread()] = tex1Dfetch<float>(texture, thread());
}

__global__ void waiting(const volatile int* flag)
{
    while (*flag == 0)
        __nanosleep(1000);
}
// NOLINTEND(misc-use-internal-linkage)

namespace {

template <typename T>
T* onGpu(const std::vector<T>& values)
{
    T* data = nullptr;
    cudaMalloc(&data, values.size() * sizeof(T));
    cudaMemcpy(data, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
    return data;
}

template <typename T>
T valueAt(const T* address)
{
    T value{};
    cudaMemcpy(&value, address, sizeof value, cudaMemcpyDeviceToHost);
    return value;
}

/// -3 to 996, over and over.
float* input(int length = count)
{
    std::vector<float> values(length);
    for (int index = 0; index < length; ++index)
        values[index] = static_cast<float>(index % 1000 - 3);
    return onGpu(values);
}

template <typename T>
T* zeros()
{
    return onGpu(std::vector<T>(count));
}

bool runTwice(float* out, const float* in)
{
    for (int turn = 0; turn < 3; ++turn)
        twice<<<blocks, threads>>>(out, in, count);
    return valueAt(out + 10) == 14;
}

template <void (*Kernel)(float*, const float*, int), bool IsInPlace>
bool runOnPart()
{
    float* out = IsInPlace ? input() : zeros<float>();
    Kernel<<<blocks, threads>>>(out, input(), count - 3);
    return valueAt(out + 12) > 2;
}

bool runGathered()
{
    auto* out = zeros<float>();
    gathered<<<4, threads>>>(out, input(64 * count));
    return valueAt(out + 10) == 7;
}

bool runPooled()
{
    float* pool = input(64 * count);
    return runTwice(pool + 20'000'000, pool + 1000);
}

bool runOnHost()
{
    float* in = nullptr;
    cudaMallocHost(&in, count * sizeof(float));
    std::fill_n(in, count, 7);
    return runTwice(zeros<float>(), in);
}

bool runLinked()
{
    const float three = 3;
    cudaMemcpyToSymbol(factor, &three, sizeof three);
    const Job job{count, zeros<float>(), onGpu<Node>({{onGpu<Node>({{nullptr, input()}}), input()}})};
    linked<<<blocks, threads>>>(job);
    return valueAt(job.out + 10) == 42;
}

bool runAtomic()
{
    auto* out = zeros<float>();
    atomic<<<blocks, threads>>>(out, input());
    return valueAt(out) > 0;
}

bool runRacing()
{
    int* next = zeros<int>();
    racing<<<blocks, threads>>>(zeros<int>(), next);
    return valueAt(next) == count;
}

bool runHighest()
{
    int* out = zeros<int>();
    highest<<<blocks, threads>>>(out, input(64 * count));
    return valueAt(out) == 996;
}

bool runTextured()
{
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypeLinear;
    resource.res.linear = {input(), cudaCreateChannelDesc<float>(), count * sizeof(float)};
    const cudaTextureDesc description{};
    cudaTextureObject_t texture = 0;
    cudaCreateTextureObject(&texture, &resource, &description, nullptr);
    auto* out = zeros<float>();
    textured<<<blocks, threads>>>(out, texture);
    return valueAt(out + 10) == 7;
}

bool runWaiting()
{
    cudaStream_t other = nullptr;
    cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
    int* flag = zeros<int>();
    const int one = 1;
    waiting<<<1, 1>>>(flag);
    cudaMemcpyAsync(flag, &one, sizeof one, cudaMemcpyHostToDevice, other);
    return cudaDeviceSynchronize() == cudaSuccess;
}

bool runInGraph()
{
    auto* out = zeros<float>();
    const float* in = input();
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t executable = nullptr;
    cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
    twice<<<blocks, threads, 0, cudaStreamPerThread>>>(out, in, count);
    cudaStreamEndCapture(cudaStreamPerThread, &graph);
    cudaGraphInstantiate(&executable, graph, 0);
    cudaGraphLaunch(executable, cudaStreamPerThread);
    return valueAt(out + 10) == 14;
}

bool runSort()
{
    constexpr int length = 16 * count;
    std::vector<unsigned> keys(length);
    std::ranges::generate(keys, [next = 0U]() mutable { return next++ * 2'654'435'761U; });
    const unsigned* in = onGpu(keys);
    unsigned* out = onGpu(keys);
    std::size_t scratchBytes = 0;
    cub::DeviceRadixSort::SortKeys(nullptr, scratchBytes, in, out, length);
    char* scratch = onGpu(std::vector<char>(scratchBytes));
    for (int turn = 0; turn < 5; ++turn)
        cub::DeviceRadixSort::SortKeys(scratch, scratchBytes, in, out, length);
    return valueAt(out + length - 1) == std::ranges::max(keys);
}

} // namespace

int main(int argc, char** argv)
{
    const std::map<std::string, bool (*)()> cases{{"twice", [] { return runTwice(zeros<float>(), input()); }},
                                                  {"masked", runOnPart<masked, false>},
                                                  {"nudged", runOnPart<nudged, true>},
                                                  {"gathered", runGathered},
                                                  {"pooled", runPooled},
                                                  {"host", runOnHost},
                                                  {"linked", runLinked},
                                                  {"atomic", runAtomic},
                                                  {"racing", runRacing},
                                                  {"highest", runHighest},
                                                  {"textured", runTextured},
                                                  {"waiting", runWaiting},
                                                  {"graph", runInGraph},
                                                  {"sort", runSort}};
    const auto found = argc == 2 ? cases.find(argv[1]) : cases.end();
    const bool isRight = found != cases.end() && found->second() && cudaDeviceSynchronize() == cudaSuccess;
    std::puts(isRight ? "The program is right." : "The program is wrong.");
    return isRight ? 0 : 1;
}
