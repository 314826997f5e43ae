#include "cuda/bench/link.h"

#include <future>

namespace warpbench::gpu {

Link::Link(Harness& harness, uint64_t largestBytes)
    : m_harness(harness), m_source(harness.gpu, largestBytes), m_target(harness.gpu, largestBytes)
{
    harness.checker.fill(m_source.data(), largestBytes, m_table);
}

void Link::measure(const Names& names)
{
    const uint64_t largestBytes = m_source.size();
    // Steps of four, arranged so that they end on the largest.
    const uint64_t smallestBytes = std::countr_zero(largestBytes) % 2 == 0 ? kibibyte : 2 * kibibyte;
    for (uint64_t sizeBytes = m_harness.isBrief ? largestBytes : smallestBytes; sizeBytes <= largestBytes;
         sizeBytes *= 4) {
        const auto x = static_cast<double>(sizeBytes);
        measureAt({names.in, x, names.peer, names.link}, sizeBytes, true, false);
        measureAt({names.out, x, names.peer, names.link}, sizeBytes, false, true);
        measureAt({names.both, x, names.peer, names.link}, sizeBytes, true, true);
    }
}

void Link::measureAt(const bench::Place& place, uint64_t sizeBytes, bool goesIn, bool goesOut)
{
    const bench::Effort& unblocked = m_harness.isBrief ? bench::effort::figure : bench::effort::shared;
    const bench::Effort& largestEffort = blocks() ? bench::effort::slow : unblocked;
    const bench::Effort& effort = sizeBytes == m_source.size() ? largestEffort : bench::effort::sweep;
    Checker::poison(m_target.data(), sizeBytes);
    m_harness.recorder.measure(place, (goesIn && goesOut ? 2 : 1) * place.x, effort, [&](unsigned repeats) {
        return m_harness.stopwatch.onGpu([&] {
            if (goesIn && goesOut)
                copyBothWays(sizeBytes, repeats);
            else
                repeat(goesIn ? Direction::In : Direction::Out, sizeBytes, repeats);
        });
    });
    const QString here = QString("GPU %1").arg(m_harness.device.index());
    const QString there = place.peer ? QString("GPU %1").arg(*place.peer) : "the host";
    if (goesIn)
        requireRight(m_harness.checker.compare(m_target.data(), sizeBytes, m_table),
                     "copying from " + there + " to " + here);
    if (goesOut)
        requireRight(takeFarTarget(sizeBytes), "copying from " + here + " to " + there);
}

void Link::copyBothWays(uint64_t sizeBytes, unsigned repeats)
{
    if (!blocks()) {
        for (unsigned done = 0; done < repeats; ++done) {
            repeat(Direction::In, sizeBytes, 1);
            repeat(Direction::Out, sizeBytes, 1);
        }
        return;
    }
    std::future<void> outward = std::async(std::launch::async, [&] {
        m_harness.gpu.makeCurrent();
        repeat(Direction::Out, sizeBytes, repeats);
    });
    repeat(Direction::In, sizeBytes, repeats);
    outward.get();
}

void Link::repeat(Direction direction, uint64_t sizeBytes, unsigned repeats)
{
    for (unsigned done = 0; done < repeats; ++done)
        copy(direction, sizeBytes, (direction == Direction::In ? m_inStream : m_outStream).get());
}

} // namespace warpbench::gpu
