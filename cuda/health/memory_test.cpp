#include "core/base/error.h"
#include "cuda/health/health_test.h"
#include "cuda/health/pattern_kernels.h"

namespace warpbench::gpu {
namespace {

using Chunks = std::vector<DeviceBuffer<uint64_t>>;

constexpr std::array patterns{
    std::pair{"Zeros and ones", Pattern::Solid}, std::pair{"Checkerboard", Pattern::Checkerboard},
    std::pair{"Walking bit", Pattern::WalkingBit}, std::pair{"Own address", Pattern::OwnAddress},
    std::pair{"Random bits", Pattern::Random}};

/// Leaves a desktop room to work.
uint64_t bytesToTest(const Gpu& gpu)
{
    const bool drivesDisplay = gpu.card().attribute(CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT) != 0;
    return drivesDisplay ? gpu.availableBytes() / 10 * 9 : gpu.availableBytes();
}

/// In pieces, which keeps launches short and copes with memory that is fragmented or taken meanwhile.
Chunks takeFreeMemory(Gpu& gpu)
{
    constexpr uint64_t smallestBytes = 1 << 20;
    gpu.requireMemory(2 * smallestBytes, "The memory test");
    Chunks chunks;
    uint64_t leftBytes = bytesToTest(gpu);
    for (uint64_t chunkBytes = 1 << 30; chunkBytes >= smallestBytes; chunkBytes /= 2) {
        try {
            for (; leftBytes >= chunkBytes; leftBytes -= chunkBytes)
                chunks.emplace_back(gpu, chunkBytes / 8);
        } catch (const Error& error) {
            if (error.code() != ErrorCode::GpuMemory || (chunks.empty() && chunkBytes == smallestBytes))
                throw;
        }
    }
    return chunks;
}

} // namespace

void testMemory(HealthTest& test, const std::function<bool()>& isDone)
{
    for (const auto& pattern : patterns)
        test.announce(pattern.first, true);
    const Module module("pattern_kernels");
    const Chunks chunks = takeFreeMemory(test.gpu());
    uint64_t sizeBytes = 0;
    for (const DeviceBuffer<uint64_t>& chunk : chunks)
        sizeBytes += chunk.sizeBytes();
    test.findings().testedBytes = static_cast<qint64>(sizeBytes);

    // Each step goes through all memory before the next, so that no cache can answer for it.
    const auto sweep = [&](Pattern pattern, uint32_t round, PatternStep step) {
        test.proceed("Test the memory");
        for (const DeviceBuffer<uint64_t>& chunk : chunks)
            module.launch(chunk.size(),
                          PatternArguments{chunk.data(), test.checker().faults(), round, pattern, step});
        driver().cuCtxSynchronize();
    };
    uint64_t* middle = chunks.back().data() + chunks.back().size() / 2;
    for (uint32_t round = 0; round == 0 || !isDone(); ++round) {
        for (const auto& [name, pattern] : patterns) {
            sweep(pattern, round, PatternStep::Write);
            test.plant(health::PlantedFault::Memory, name, reinterpret_cast<uint32_t*>(middle));
            sweep(pattern, round, PatternStep::CheckAndInvert);
            sweep(pattern, round, PatternStep::CheckInverted);
            // The host looks at one word too, since a kernel that did nothing would find nothing wrong.
            Faults faults = test.checker().takeFaults();
            checkWord(middle, download(middle), ~patternWord(pattern, addressOf(middle), round), &faults);
            test.record(name, 2 * sizeBytes, faults);
        }
    }
}

} // namespace warpbench::gpu
