#include "core/kernel/lab.h"

#include "core/base/statistics.h"
#include "core/kernel/counters/bound.h"

namespace warpbench::kernel {
namespace {

QJsonObject summaryOf(const Measurement& measurement)
{
    const auto median = [](const QList<double>& values) {
        return values.isEmpty() ? QJsonValue() : medianOf(values);
    };
    const bool isKnown = measurement.isChecked() || !measurement.isRight();
    return {{"time_ms", median(measurement.coldMs)},
            {"hot_ms", median(measurement.hotMs)},
            {"spread", measurement.coldMs.isEmpty() ? QJsonValue() : spreadOf(measurement.coldMs)},
            {"correct", isKnown ? measurement.isRight() : QJsonValue()},
            {"problem", measurement.failure + measurement.wrongness}};
}

QJsonObject summaryOf(const Tuning& tuning)
{
    QJsonArray winners;
    for (const Trial& trial : tuning.winners())
        winners << QJsonObject{{"parameters", tuning.valuesOf(trial)}, {"time_ms", orNull(trial.timeMs())}};
    QJsonObject json{
        {"tried", tuning.trials.size()}, {"space", tuning.spaceSize}, {"complete", tuning.isComplete}};
    json["best"] = winners.isEmpty() ? QJsonValue() : winners.takeAt(0);
    json["ties"] = winners;
    if (tuning.optimumMs)
        json["optimum_ms"] = *tuning.optimumMs;
    return json;
}

} // namespace

std::optional<double> Measurement::timeMs() const
{
    return coldMs.isEmpty() ? std::nullopt : std::optional(medianOf(coldMs));
}

QJsonObject Lab::summary() const
{
    const bool hasRun = !device.properties.isEmpty();
    const bool isDebugAsked = !debugBuild.architecture.isEmpty();
    QJsonObject json = hasRun ? summaryOf(release) : QJsonObject();
    if (tuning.spaceSize > 0)
        json = summaryOf(tuning);
    if (origin.isGiven())
        json["capture"] = encode(origin);
    if (!original.kernel.isEmpty())
        json["original"] = summaryOf(original);
    if (tuning.spaceSize > 0)
        return json;
    if (release.counters.wereAskedFor()) {
        QJsonObject counters = encodeFields(Bound::of(*this));
        counters["values"] = encode(release.counters.values);
        counters["obstacle"] = release.counters.obstacle;
        json["counters"] = counters;
    }
    json["architecture"] = build.architecture;
    json["diagnostics"] = encode(build.diagnostics);
    json["kernels"] = encode(isDebugAsked && !hasRun ? debugBuild.kernels : build.kernels);
    if (isDebugAsked && !hasRun)
        json["release_kernels"] = encode(build.kernels);
    if (isDebugAsked && hasRun) {
        QJsonObject own = summaryOf(debug);
        own["kernels"] = encode(debugBuild.kernels);
        json["debug"] = own;
    }
    return json;
}

} // namespace warpbench::kernel
