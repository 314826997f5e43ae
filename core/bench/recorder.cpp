#include "core/bench/recorder.h"

#include "core/base/process.h"
#include "core/bench/catalogue.h"

#include <QCoreApplication>
#include <QJsonDocument>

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

void Recorder::fail(const QString& reason)
{
    m_outcome.series = m_confirmed;
    m_outcome.error = (m_outcome.error + ' ' + reason).simplified();
}

Timing Recorder::run(const Batch& batch, unsigned repeats) const
{
    throwIfStopped(m_stop);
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
               : m_outcome.series.emplaceBack(Series{place.series, place.peer, {}});
}

Outcome measureInChild(const Settings& settings, const std::stop_token& stop)
{
    const ProcessResult child =
        runProcess({QCoreApplication::applicationFilePath(),
                    QStringList{"bench", "--json", "--quiet", "--device", settings.device.toString(),
                                "--effort", QString::number(settings.effort)} +
                        settings.benchmarks},
                   stop);
    const QJsonObject json = QJsonDocument::fromJson(child.output).object();
    if (json.isEmpty())
        throw JobError("The GPU did not recover from an earlier fault. " + child.messages);
    return Results::fromJson(json).outcomes.front();
}

} // namespace warpbench::bench
