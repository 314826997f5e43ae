#pragma once

#include "cuda/bench/stopwatch.h"

namespace warpbench::gpu {

/// All that one benchmark works with.
struct Harness {
    Harness(Gpu& gpu, const device::Device& device, bench::Recorder& recorder);

    /// Measures by events work that `queue` launches once. Returns the median seconds that it takes.
    double measure(const bench::Place& place, double amount, const bench::Effort& effort,
                   const std::function<void()>& queue);

    /// The size for each of `count` arrays: the largest power of two, up to `wantedBytes`, that leaves the
    /// GPU some room. Throws if that is too small to mean anything.
    uint64_t arrayBytes(uint64_t wantedBytes, unsigned count) const;

    /// The same for arrays that must dwarf the L2 cache. If they cannot, the outcome gets a note.
    uint64_t uncachedArrayBytes(uint64_t wantedBytes, unsigned count);

    uint64_t l2Bytes() const { return static_cast<uint64_t>(device.number("l2_cache_size").value_or(0)); }

    Gpu& gpu;
    const device::Device& device;
    bench::Recorder& recorder;
    Sensors sensors;
    Checker checker;
    Stopwatch stopwatch;
    bool isBrief = false; ///< As in bench::Suite.
};

constexpr uint64_t kibibyte = 1 << 10;
constexpr uint64_t mebibyte = 1 << 20;
constexpr uint64_t gibibyte = 1 << 30;

// The benchmarks that core/bench/catalogue.cpp describes. Each throws if a result is wrong.

void measureHostLink(Harness& harness);
void measurePeers(Harness& harness);
void measureMemory(Harness& harness);
void measureCaches(Harness& harness);
void measureAccess(Harness& harness);
void measureArithmetic(Harness& harness);
void measureRoofline(Harness& harness);
void measureLatency(Harness& harness);

/// Copies to and from the memory of one other GPU, after which the harness's own is current again.
void measurePeer(Harness& harness, int peerIndex);

} // namespace warpbench::gpu
