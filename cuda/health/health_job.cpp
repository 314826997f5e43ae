#include "core/base/interval_timer.h"
#include "core/health/examination.h"
#include "core/health/server.h"
#include "core/job/supervision.h"
#include "cuda/device/inventory.h"
#include "cuda/device/sensors.h"
#include "cuda/device/xid_log.h"
#include "cuda/health/health_test.h"
#include "registry.h"

#include <future>

namespace warpbench::gpu {
namespace {

using device::Survey;
namespace news = health::news;

/// Publishes the sensors' readings and the driver's errors, from before the first launch until after the
/// last.
class SensorLogger {
public:
    SensorLogger(const device::Device& device, double durationSeconds, const JobContext& context)
        : m_sensors(device), m_xids(device), m_context(context)
    {
        constexpr double wantedReadings = 2000;
        read();
        m_thread = std::async(std::launch::async, [this, durationSeconds] {
            const IntervalTimer ticker(std::max(0.25, durationSeconds / wantedReadings));
            while (ticker.wait(m_stop.get_token()))
                read();
            read();
        });
    }

    ~SensorLogger() { m_stop.request_stop(); }
    Q_DISABLE_COPY_MOVE(SensorLogger)

private:
    void read()
    {
        for (const device::Xid xid : m_xids.take())
            m_context.publish({{news::xid, xid.number}});
        if (m_sensors.isLost())
            m_context.publish({{news::lost, true}});
        m_context.publish(Survey{{}, {}, {m_sensors.read()}}.toJson());
    }

    Sensors m_sensors;
    XidLog m_xids;
    const JobContext& m_context;
    std::stop_source m_stop;
    std::future<void> m_thread; ///< Its end waits for the thread.
};

void noteWhatIsMissed(const Gpu& gpu, const Sensors& sensors, const JobContext& context)
{
    if (!sensors.problem().isEmpty())
        context.notify({true, sensors.problem() + " Heat and ECC errors go unnoticed."});
    if (const QStringList others = sensors.otherProcesses() + sensors.busyDesktop(); !others.isEmpty())
        context.notify(
            {true,
             QString("The GPU is shared with %1. Memory in use is not tested.").arg(others.join(", "))});
    else if (gpu.takenShare() > 0.5)
        context.notify({true, QString("Other programs hold %1 of the GPU's memory, and that is not tested.")
                                  .arg(formatPercent(gpu.takenShare()))});
}

void runBothParts(HealthTest& test, double durationSeconds, bool waits, const JobContext& context)
{
    constexpr double memoryShare = 0.25;
    testMemory(test, [&] {
        const bool hasHadItsShare = test.elapsedSeconds() >= memoryShare * durationSeconds;
        if (hasHadItsShare && waits)
            context.publish({{news::ready, true}});
        return hasHadItsShare && (!waits || context.finish.stop_requested());
    });
    stress(test, (1 - memoryShare) * durationSeconds);
}

void examineHere(const QJsonObject& json, const QJsonObject& details, const JobContext& context)
{
    const health::Settings settings = health::Settings::fromJson(json);
    context.progress({"Start the GPU", std::nullopt});
    Gpu gpu(settings.gpuIndex);
    const device::Device device = inspectDevice(gpu.card().index());
    noteWhatIsMissed(gpu, Sensors(device), context);
    context.publish(Survey{{device}, {}, {}}.toJson());

    const SensorLogger logger(device, settings.durationSeconds, context);
    health::Findings findings;
    HealthTest test(gpu, device, settings, context, findings);
    try {
        runBothParts(test, settings.durationSeconds, details[health::waitsKey].toBool(), context);
    } catch (...) {
        test.publishFindings();
        throw;
    }
    test.publishFindings();
    context.publish({{news::after, inspectDevice(device.index()).properties}});
}

Run runHealthJob(const QJsonObject& json, const JobContext& context)
{
    const health::Settings settings = health::Settings::fromJson(json);
    return settings.gpus.isEmpty() ? health::runOnOneGpu(settings, context)
                                   : health::runOnServer(settings, context);
}

} // namespace
} // namespace warpbench::gpu

warpbench::Job warpbench::health::Registration::job()
{
    return withParts(gpu::runHealthJob, gpu::examineHere);
}
