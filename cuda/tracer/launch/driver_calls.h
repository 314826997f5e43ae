#pragma once

#include "cuda/tracer/system.h"

#include <cuda.h>

#include <stdexcept>

namespace warpbench::tracer {

/// Why the launch cannot be captured, as the end of a sentence.
struct Refusal : std::runtime_error {
    using runtime_error::runtime_error;
};

/// It is known only from CUDA 12.4 on, so it is declared here.
using GetParameter = CUresult CUDAAPI(CUfunction, std::size_t, std::size_t*, std::size_t*);

template <typename Function>
Function* driverFunction(const char* name)
{
    auto* function = reinterpret_cast<Function*>(system::driverFunction(name));
    if (function == nullptr)
        throw Refusal("the driver is too old. Capturing needs 550 or later, which is CUDA 12.4");
    return function;
}

inline void require(CUresult status, const char* call)
{
    if (status != CUDA_SUCCESS)
        throw Refusal(call + (" failed with CUDA error " + std::to_string(status)));
}

// The second step lets cuda.h turn a name into that of its current version.
#define WARPBENCH_DRIVER_NAMED(function) driverFunction<decltype(function)>(#function)
#define WARPBENCH_DRIVER(function) WARPBENCH_DRIVER_NAMED(function)
#define WARPBENCH_REQUIRE(function, ...) require(WARPBENCH_DRIVER(function)(__VA_ARGS__), #function)

} // namespace warpbench::tracer
