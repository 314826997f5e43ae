#include "core/bench/recorder.h"

#include "core/bench/catalogue.h"

#include <cmath>

namespace warpbench::bench {
namespace {

constexpr double steadyNoise = 0.002;
constexpr qsizetype maxSamples = 200;
constexpr double maxRepeats = 1 << 20;

bool hasEnough(const QList<double>& seconds, double spentSeconds, const Effort& effort)
{
    return spentSeconds >= effort.limitSeconds || seconds.size() >= maxSamples ||
           (seconds.size() >= effort.minSamples && noiseOf(seconds) < steadyNoise);
}

} // namespace

double Recorder::measure(const Place& place, double amount, Effort effort, const Batch& batch)
{
    effort.warmUpSeconds *= m_effortFactor;
    effort.sampleSeconds *= m_effortFactor;
    effort.limitSeconds *= m_effortFactor;
    const unsigned repeats = warmUp(effort, batch);

    const Unit unit = named(seriesKinds(), place.series)->unit;
    Point point{place.x, {}, {}, {}};
    QList<double> seconds;
    double spentSeconds = 0;
    do {
        const Timing timing = run(batch, repeats);
        spentSeconds += timing.seconds;
        seconds << timing.seconds / repeats;
        point.samples << unit.valueOf(amount, seconds.back());
        point.clocksMhz << timing.clockMhz;
        point.throttle.bits |= timing.throttle.bits;
    } while (!hasEnough(seconds, spentSeconds, effort));

    seriesAt(place).points << point;
    return medianOf(seconds);
}

void Recorder::fail(const Error& error)
{
    m_outcome.series = m_confirmed;
    QString& text = error.code() == ErrorCode::GpuFault ? m_outcome.error : m_outcome.obstacle;
    text = (text + ' ' + error.messageAndAdvice()).simplified();
}

Timing Recorder::run(const Batch& batch, unsigned repeats) const
{
    throwIfStopped(m_stop);
    m_beat();
    const Timing timing = batch(repeats);
    if (timing.seconds <= 0 || !std::isfinite(timing.seconds))
        throw JobError("The GPU's timer gave no usable time.");
    return timing;
}

/// Also works out how many repeats make a sample. The first batch, which may load a kernel, does not count.
unsigned Recorder::warmUp(const Effort& effort, const Batch& batch) const
{
    unsigned repeats = 1;
    if (run(batch, repeats).seconds >= effort.limitSeconds)
        return repeats;
    for (double spentSeconds = 0; spentSeconds < effort.warmUpSeconds;) {
        const double seconds = run(batch, repeats).seconds;
        spentSeconds += seconds;
        repeats = static_cast<unsigned>(
            std::clamp(std::ceil(repeats * effort.sampleSeconds / seconds), 1.0, maxRepeats));
    }
    return repeats;
}

Series& Recorder::seriesAt(const Place& place)
{
    const auto found = std::ranges::find_if(m_outcome.series, [&](const Series& series) {
        return series.name == place.series && series.peer == place.peer;
    });
    return found != m_outcome.series.end()
               ? *found
               : m_outcome.series.emplaceBack(Series{place.series, place.peer, {}, place.link});
}

} // namespace warpbench::bench
