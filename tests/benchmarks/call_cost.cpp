// Prints the median nanoseconds of a driver call that does next to nothing. Built for both systems, it shows
// what the Wine bridge adds.

#include <cuda.h>

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace {

template <typename Function>
Function* fromDriver(const char* name)
{
#ifdef _WIN32
    auto* address = reinterpret_cast<void*>(GetProcAddress(LoadLibraryA("nvcuda.dll"), name));
#else
    void* address = dlsym(dlopen("libcuda.so.1", RTLD_LAZY), name);
#endif
    return reinterpret_cast<Function*>(address);
}

} // namespace

/// Usage: call_cost [CALLS]
int main(int argc, char** argv)
{
    const auto start = fromDriver<decltype(cuInit)>("cuInit");
    const auto countDevices = fromDriver<decltype(cuDeviceGetCount)>("cuDeviceGetCount");
    if (!start || start(0) != CUDA_SUCCESS)
        return 3;
    const long calls = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 10'000'000;
    std::array<double, 9> turnsNs{};
    for (double& turnNs : turnsNs) {
        const auto begin = std::chrono::steady_clock::now();
        for (long call = 0; call < calls; ++call) {
            int count = 0;
            countDevices(&count);
        }
        turnNs = std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - begin).count() /
                 static_cast<double>(calls);
    }
    std::ranges::sort(turnsNs);
    std::printf("%.1f ns a call (%.1f to %.1f)\n", turnsNs[turnsNs.size() / 2], turnsNs.front(),
                turnsNs.back());
}
