// Launches an empty kernel many times, to measure what a tracer adds to a launch. It prints the microseconds
// that one took, and then the time of its own end in seconds since 1970.

#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace {

__global__ void empty() {}

} // namespace

int main(int argc, char** argv)
{
    using Seconds = std::chrono::duration<double>;
    const int count = argc > 1 ? std::atoi(argv[1]) : 300'000;
    empty<<<1, 1>>>();
    cudaDeviceSynchronize();
    const auto start = std::chrono::steady_clock::now();
    for (int launch = 0; launch < count; ++launch)
        empty<<<1, 1>>>();
    if (cudaDeviceSynchronize() != cudaSuccess)
        return 1;
    std::printf("%.3f %.4f\n", Seconds(std::chrono::steady_clock::now() - start).count() * 1e6 / count,
                Seconds(std::chrono::system_clock::now().time_since_epoch()).count());
}
