#include "cuda/bench/cache_kernels.h"
#include "cuda/bench/harness.h"
#include "cuda/bench/running_total.h"

namespace warpbench::gpu {
namespace {

/// The powers of two from 16 KiB, and the sizes halfway between.
std::vector<uint64_t> workingSets(uint64_t largestBytes)
{
    std::vector<uint64_t> sizes;
    for (uint64_t size = 16 * kibibyte; size < largestBytes; size *= 2)
        sizes.insert(sizes.end(), {size, size / 2 * 3});
    sizes.push_back(largestBytes);
    return sizes;
}

void measureBandwidth(Harness& harness, const Module& module, const DeviceBuffer<uint32_t>& array)
{
    constexpr uint32_t rowBytes = ReadSetArguments::rowBytes;
    const uint64_t launchBytes = 3 * array.sizeBytes(); // Every working set divides it.
    const Words table = randomWords(1);
    harness.checker.fill(array.data(), array.sizeBytes(), table);
    RunningTotal<uint32_t> total(harness.gpu);
    for (const uint64_t setBytes : workingSets(array.sizeBytes())) {
        const uint32_t sum =
            sumOfRepeated(table, setBytes / 4) * static_cast<uint32_t>(launchBytes / setBytes);
        const auto setRows = static_cast<uint32_t>(setBytes / rowBytes);
        harness.measure({"set-bandwidth", static_cast<double>(setBytes)}, static_cast<double>(launchBytes),
                        bench::effort::sweep, [&] {
                            module.launch(launchBytes / rowBytes,
                                          ReadSetArguments{array.data(), total.expecting(sum), setRows});
                        });
        total.require("reading a working set");
    }
}

/// Each sample goes on from where the last one ended, so that it does not find its own lines in a cache.
void measureRing(Harness& harness, const Module& module, const PointerRing& ring, uint64_t setBytes)
{
    constexpr uint32_t repeatSteps = 1024;
    const DeviceBuffer<ChaseResult> result(harness.gpu, 1);
    module.launch(ring.lineCount, LinkRingArguments{{}, ring});
    const uint64_t warmBytes = std::min(setBytes, std::max(4 * harness.l2Bytes(), mebibyte));
    const auto linesToWarm = static_cast<uint32_t>(warmBytes / (8 * uint64_t{PointerRing::lineWords}));
    uint32_t line = 0;
    harness.recorder.measure(
        {"set-latency", static_cast<double>(setBytes)}, repeatSteps, bench::effort::sweep,
        [&](unsigned repeats) {
            const uint32_t steps = repeats * repeatSteps;
            clear(result.data(), 1);
            module.launch(1, ChaseArguments{ring, result.data(), line, linesToWarm, steps});
            for (uint32_t step = 0; step < steps; ++step)
                line = ring.after(line);
            const ChaseResult chase = download(result.data());
            requireRight(chase.lastAddress == addressOf(ring.addressOf(line)), "following pointers");
            return harness.stopwatch.between(chase.start, chase.end);
        });
}

} // namespace

void measureCaches(Harness& harness)
{
    const Module module("cache_kernels");
    const DeviceBuffer<uint32_t> array(harness.gpu, harness.uncachedArrayBytes(gibibyte, 1) / 4);
    measureBandwidth(harness, module, array);
    harness.recorder.confirm();
    for (const uint64_t setBytes : workingSets(array.sizeBytes())) {
        const auto lineCount = static_cast<uint32_t>(setBytes / (8 * uint64_t{PointerRing::lineWords}));
        measureRing(harness, module, {reinterpret_cast<uint64_t*>(array.data()), lineCount}, setBytes);
    }
}

} // namespace warpbench::gpu
