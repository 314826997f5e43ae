#include "cuda/bench/harness.h"

namespace warpbench::gpu {

Harness::Harness(Gpu& gpu, const device::Device& device, bench::Recorder& recorder)
    : gpu(gpu),
      device(device),
      recorder(recorder),
      sensors(device),
      checker(gpu),
      stopwatch(gpu, checker.module(), sensors)
{
}

double Harness::measure(const bench::Place& place, double amount, const bench::Effort& effort,
                        const std::function<void()>& queue)
{
    return recorder.measure(place, amount, effort, [&](unsigned repeats) {
        return stopwatch.onGpu([&] {
            for (unsigned done = 0; done < repeats; ++done)
                queue();
        });
    });
}

uint64_t Harness::arrayBytes(uint64_t wantedBytes, unsigned count) const
{
    const auto withRoom = [count](uint64_t sizeBytes) { return sizeBytes * count / 4 * 5; };
    gpu.requireMemory(withRoom(mebibyte), "The benchmark");
    uint64_t sizeBytes = wantedBytes;
    while (withRoom(sizeBytes) > gpu.availableBytes())
        sizeBytes /= 2;
    return sizeBytes;
}

uint64_t Harness::uncachedArrayBytes(uint64_t wantedBytes, unsigned count)
{
    const uint64_t sizeBytes = arrayBytes(wantedBytes, count);
    if (sizeBytes < 4 * l2Bytes())
        recorder.outcome().notes
            << QString("Free memory allowed arrays of only %1, so the %2 L2 cache flatters these figures.")
                   .arg(formatBytes(sizeBytes), formatBytes(l2Bytes()));
    return sizeBytes;
}

} // namespace warpbench::gpu
