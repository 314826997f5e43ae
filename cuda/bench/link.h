#pragma once

#include "cuda/bench/harness.h"

namespace warpbench::gpu {

/// The GPU's connection to memory elsewhere: the host's, or another GPU's.
/// Each end has an array that is read, which holds test data, and one that is written.
class Link {
public:
    enum class Direction : std::uint8_t { In, Out };

    /// The names of its series.
    struct Names {
        const char* in;
        const char* out;
        const char* both;
        std::optional<int> peer = std::nullopt;
        device::PeerLink link = {};
    };

    Link(Harness& harness, uint64_t largestBytes);
    virtual ~Link() = default;
    Q_DISABLE_COPY_MOVE(Link)

    /// Times each direction and both at once, at every size, and checks what arrives.
    void measure(const Names& names);

protected:
    /// Starts a copy from the far source to the near target, or from the near source to the far target.
    virtual void copy(Direction direction, uint64_t sizeBytes, CUstream stream) = 0;

    /// Whether the far target begins with that much test data. Spoils it for the next copy.
    virtual bool takeFarTarget(uint64_t sizeBytes) = 0;

    /// Whether copy() returns only when it is done, so that both directions at once need two threads.
    virtual bool blocks() const { return false; }

    Harness& harness() const { return m_harness; }
    const Words& table() const { return m_table; }
    std::uint8_t* nearSourceData() const { return m_source.data(); }
    CUdeviceptr nearSource() const { return addressOf(m_source.data()); }
    CUdeviceptr nearTarget() const { return addressOf(m_target.data()); }

private:
    void measureAt(const bench::Place& place, uint64_t sizeBytes, bool goesIn, bool goesOut);
    void copyBothWays(uint64_t sizeBytes, unsigned repeats);
    void repeat(Direction direction, uint64_t sizeBytes, unsigned repeats);

    Harness& m_harness;
    Words m_table = randomWords(1);
    DeviceBuffer<std::uint8_t> m_source;
    DeviceBuffer<std::uint8_t> m_target;
    Stream m_inStream = makeStream();
    Stream m_outStream = makeStream();
};

} // namespace warpbench::gpu
