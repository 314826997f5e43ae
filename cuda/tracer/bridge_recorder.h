#pragma once

#include <cstdint>
#include <string_view>

namespace warpbench::tracer {

/// What the Wine bridge records through. CUPTI would miss the calls that never reach Linux's CUDA, those
/// before it has started, and NVML's.
struct BridgeRecorder {
    std::uint64_t (*nowNs)();

    /// Returns the function's id, which is never 0.
    std::uint32_t (*define)(std::string_view name, bool isDrivers);

    void (*enter)(std::uint32_t function, std::string_view arguments);

    /// Any `arguments` replace the first.
    void (*leave)(std::uint64_t timeNs, std::uint32_t result, std::string_view arguments);

    void (*report)(std::string_view problem);
};

} // namespace warpbench::tracer

/// Null if nothing can be recorded. Linux knows the program only as Wine. The number changes with the struct.
extern "C" const warpbench::tracer::BridgeRecorder* warpbenchBridgeRecorder1(const char* programName);
