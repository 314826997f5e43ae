#pragma once

#include "core/base/error.h"
#include "core/bench/results.h"

#include <functional>

namespace warpbench::bench {

/// How long a batch of work took, and in what state the GPU was.
struct Timing {
    double seconds = 0;
    std::optional<double> clockMhz = std::nullopt;
    device::Throttle throttle = {};
};

/// Does a piece of work `repeats` times.
using Batch = std::function<Timing(unsigned repeats)>;

/// How much time a measurement gets. Sampling stops when the median is steady, or at the limit.
struct Effort {
    double warmUpSeconds;
    double sampleSeconds; ///< Work is repeated until a sample lasts this long.
    qsizetype minSamples;
    double limitSeconds;
};

namespace effort {
constexpr Effort sweep{0.002, 0.002, 5, 0.04}; ///< One of many points on a curve.
constexpr Effort figure{0.05, 0.02, 10, 0.6};  ///< A number that people quote.
constexpr Effort sustained{1.0, 0.1, 15, 2.0}; ///< One that depends on how the clock settles under load.
constexpr Effort warm{0.4, 0.04, 15, 1.0};     ///< The same, straight after another such load.
constexpr Effort shared{0.1, 0.02, 45, 1.0};   ///< One of something that the host's other users disturb.
constexpr Effort slow{0, 0, 3, 0.3};           ///< Work so long that once is a sample.
} // namespace effort

/// Where a measurement belongs.
struct Place {
    const char* series;
    double x = 0;
    std::optional<int> peer = std::nullopt;
    device::PeerLink link = {};
};

/// Takes measurements, and gathers them in one benchmark's outcome. It drops no sample, throttled or not.
class Recorder {
public:
    /// `beat` is called before each batch of work.
    Recorder(
        double effortFactor, std::stop_token stop, std::function<void()> beat = [] {})
        : m_effortFactor(effortFactor), m_stop(std::move(stop)), m_beat(std::move(beat))
    {
    }

    /// `amount` is the bytes, operations or steps in one repeat. Returns the median seconds that one takes.
    double measure(const Place& place, double amount, Effort effort, const Batch& batch);

    /// Says that all measurements so far have been checked, so that a later failure leaves them standing.
    void confirm() { m_confirmed = m_outcome.series; }

    /// Notes a fault of the GPU, or else an obstacle, and drops what has not been confirmed.
    void fail(const Error& error);

    Outcome& outcome() { return m_outcome; }
    const std::stop_token& stop() const { return m_stop; }

private:
    Timing run(const Batch& batch, unsigned repeats) const;
    unsigned warmUp(const Effort& effort, const Batch& batch) const;
    Series& seriesAt(const Place& place);

    double m_effortFactor;
    std::stop_token m_stop;
    std::function<void()> m_beat;
    Outcome m_outcome;
    QList<Series> m_confirmed;
};

} // namespace warpbench::bench
