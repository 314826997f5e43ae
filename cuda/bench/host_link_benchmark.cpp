#include "cuda/bench/harness.h"
#include "cuda/bench/link.h"

#include <algorithm>
#include <future>

namespace warpbench::gpu {
namespace {

class HostLink : public Link {
public:
    /// `memory` holds the source, then the target.
    HostLink(Harness& harness, std::span<uint32_t> memory, bool isPinned)
        : Link(harness, memory.size_bytes() / 2),
          m_source(memory.first(memory.size() / 2)),
          m_target(memory.last(memory.size() / 2)),
          m_isPinned(isPinned)
    {
        for (std::size_t done = 0; done < m_source.size(); done += table().size())
            std::copy_n(table().begin(), std::min(table().size(), m_source.size() - done), &m_source[done]);
        std::ranges::fill(m_target, 0);
    }

protected:
    void copy(Direction direction, uint64_t sizeBytes, CUstream stream) override
    {
        if (direction == Direction::In)
            driver().cuMemcpyHtoDAsync(nearTarget(), m_source.data(), sizeBytes, stream);
        else
            driver().cuMemcpyDtoHAsync(m_target.data(), nearSource(), sizeBytes, stream);
    }

    bool takeFarTarget(uint64_t sizeBytes) override
    {
        const bool isRight = std::memcmp(m_target.data(), m_source.data(), sizeBytes) == 0;
        std::memset(m_target.data(), 0, sizeBytes);
        return isRight;
    }

    bool blocks() const override { return !m_isPinned; }

private:
    std::span<uint32_t> m_source;
    std::span<uint32_t> m_target;
    bool m_isPinned;
};

void measureFromNearbyThread(Harness& harness)
{
    harness.sensors.moveThreadNearby();
    harness.gpu.makeCurrent();
    const uint64_t sizeBytes = harness.arrayBytes(256 * mebibyte, 2);
    const std::size_t wordCount = 2 * sizeBytes / 4;
    {
        const PinnedMemory pinned = allocatePinned(2 * sizeBytes);
        HostLink(harness, {static_cast<uint32_t*>(pinned.get()), wordCount}, true)
            .measure({"pinned-to-device", "pinned-to-host", "pinned-both"});
        harness.recorder.outcome().linkGeneration = harness.sensors.linkGeneration();
        harness.recorder.outcome().linkWidth = harness.sensors.linkWidth();
        harness.recorder.confirm();
    }
    if (harness.isBrief)
        return;
    Words pageable(wordCount);
    HostLink(harness, pageable, false).measure({"pageable-to-device", "pageable-to-host", "pageable-both"});
}

} // namespace

void measureHostLink(Harness& harness)
{
    // A thread of its own, so that later benchmarks still have all CPUs.
    std::async(std::launch::async, measureFromNearbyThread, std::ref(harness)).get();
}

} // namespace warpbench::gpu
