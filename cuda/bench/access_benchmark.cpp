#include "cuda/bench/harness.h"
#include "cuda/bench/running_total.h"

namespace warpbench::gpu {
namespace {

class AccessBenchmark {
public:
    AccessBenchmark(Harness& harness, uint64_t sizeBytes)
        : m_harness(harness),
          m_source(harness.gpu, sizeBytes / 4),
          m_target(harness.gpu, sizeBytes),
          m_total(harness.gpu)
    {
        harness.checker.fill(m_source.data(), sizeBytes, m_table);
    }

    void measureCopy(const char* series, uint32_t x, const AccessPattern& pattern)
    {
        const uint64_t fitting = (m_target.size() / pattern.widthBytes - pattern.offset) / pattern.stride;
        const uint64_t count = fitting - fitting % AccessPattern::blockItems;
        Checker::poison(m_target.data(), m_target.size());
        m_harness.measure(
            {series, static_cast<double>(x)}, 2.0 * static_cast<double>(count) * pattern.widthBytes,
            bench::effort::sweep,
            [&] { m_module.launch(count, CopyPatternArguments{pattern, m_source.data(), m_target.data()}); });
        m_module.launch(count, SumPatternArguments{pattern, m_target.data(),
                                                   m_total.expecting(sumOfPattern(m_table, pattern, count))});
        m_total.require(QString("copying by %1").arg(series));
    }

    void measureBanks(uint32_t stride)
    {
        using Arguments = ReadBanksArguments;
        const uint32_t blocks = 24 * m_harness.gpu.multiprocessorCount();
        const uint32_t sum = blocks * sumOfBanks(m_table, stride);
        const double readBytes = 4.0 * blocks * Arguments::blockThreads * Arguments::rounds * Arguments::span;
        m_harness.measure({"banks", static_cast<double>(stride)}, readBytes, bench::effort::sweep, [&] {
            m_module.launch(blocks, Arguments{m_source.data(), m_total.expecting(sum), stride});
        });
        m_total.require("reading shared memory");
    }

private:
    Harness& m_harness;
    Module m_module{"access_kernels"};
    Words m_table = randomWords(1);
    DeviceBuffer<uint32_t> m_source;
    DeviceBuffer<std::uint8_t> m_target;
    RunningTotal<uint32_t> m_total;
};

} // namespace

void measureAccess(Harness& harness)
{
    AccessBenchmark benchmark(harness, harness.uncachedArrayBytes(gibibyte, 2));
    for (uint32_t offset = 0; offset <= 32; ++offset)
        benchmark.measureCopy("offset", offset, {4, offset, 1});
    for (const uint32_t stride : {1U, 2U, 3U, 4U, 6U, 8U, 12U, 16U, 24U, 32U, 64U})
        benchmark.measureCopy("stride", stride, {4, 0, stride});
    for (uint32_t width = 1; width <= 16; width *= 2)
        benchmark.measureCopy("width", width, {width, 0, 1});
    for (uint32_t stride = 1; stride <= ReadBanksArguments::maxStride; ++stride)
        benchmark.measureBanks(stride);
}

} // namespace warpbench::gpu
