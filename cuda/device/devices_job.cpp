#include "core/base/interval_timer.h"
#include "core/job/supervision.h"
#include "cuda/device/inventory.h"
#include "cuda/device/sensors.h"
#include "registry.h"

namespace warpbench::gpu {
namespace {

using device::Survey;

void takeReadings(const device::Settings& settings, Survey& survey, const JobContext& context)
{
    const QList<Sensors> allSensors(survey.devices.begin(), survey.devices.end());
    const bool hasEnd = settings.durationSeconds > 0;
    const IntervalTimer ticker(settings.intervalSeconds);
    std::stop_source end;
    const std::stop_callback onStop(context.stop, [&] { end.request_stop(); });
    const std::stop_callback onFinish(context.finish, [&] { end.request_stop(); });
    qint64 rounds = 0;
    do {
        Survey round;
        for (const Sensors& sensors : allSensors)
            round.readings << sensors.read();
        context.publish(round.toJson());
        if (context.wantsResult)
            survey.addRound(round.readings, rounds++);
        if (!settings.watches || (hasEnd && ticker.nextTickSeconds() > settings.durationSeconds + 1e-6))
            return;
        if (hasEnd)
            context.progress({"Record the GPUs", ticker.nextTickSeconds() / settings.durationSeconds});
    } while (ticker.wait(end.get_token()));
}

QString runName(const Survey& survey, const device::Settings& settings)
{
    const QString subject = survey.devices.size() == 1 ? survey.devices.front().shortName()
                                                       : QString("%1 GPUs").arg(survey.devices.size());
    return (settings.watches ? "Recording of " : "Snapshot of ") + subject;
}

/// Lists the GPUs and reads their sensors, once or again and again. It publishes a device::Survey with the
/// GPUs, then one with each round of readings. Stopping a watch ends it early, and its run is kept.
Run runDevicesJob(const QJsonObject& json, const JobContext& context)
{
    const device::Settings settings = device::Settings::fromJson(json);
    Survey survey = takeInventory(settings.gpuIndex);
    for (const Notice& notice : survey.notices)
        context.notify(notice);
    context.publish(survey.toJson());
    takeReadings(settings, survey, context);

    QJsonArray identities;
    for (const device::Device& device : survey.devices)
        identities << device.identity();
    Run run;
    run.name = runName(survey, settings);
    run.environment = survey.devices.front().versions();
    run.result = {{"devices", identities}, {"readings", survey.readings.size()}};
    run.bulk = survey.toJson();
    return run;
}

} // namespace
} // namespace warpbench::gpu

/// As a part of another job, it only publishes the GPUs.
warpbench::Job warpbench::device::Registration::job()
{
    return withParts(gpu::runDevicesJob, [](const QJsonObject& /*settings*/, const QJsonObject& /*details*/,
                                            const JobContext& context) {
        context.publish(gpu::takeInventory(std::nullopt).toJson());
    });
}
