#include "core/base/error.h"
#include "core/base/interval_timer.h"
#include "core/job/job.h"
#include "cuda/device/inventory.h"
#include "cuda/device/sensors.h"
#include "cuda/health/health_test.h"
#include "registry.h"

#include <future>

namespace warpbench::gpu {
namespace {

using device::Survey;

/// Reads the sensors from before the first launch until after the last.
class SensorLogger {
public:
    SensorLogger(const Sensors& sensors, double durationSeconds, Survey& survey, const JobContext& context)
        : m_sensors(sensors), m_survey(survey), m_context(context)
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
        m_survey.readings << m_sensors.read();
        m_context.publish(Survey{{}, {}, {m_survey.readings.back()}}.toJson());
    }

    const Sensors& m_sensors;
    Survey& m_survey;
    const JobContext& m_context;
    std::stop_source m_stop;
    std::future<void> m_thread; ///< Its end waits for the thread.
};

void examine(const health::Settings& settings, Survey& survey, health::Findings& findings,
             const JobContext& context)
{
    context.progress({"Start the GPU", std::nullopt});
    Gpu gpu(settings.gpuIndex);
    const device::Device device = inspectDevice(gpu.card().index());
    survey.devices << device;
    const Sensors sensors(device);
    if (!sensors.problem().isEmpty())
        context.notify({true, sensors.problem() + " Heat and ECC errors go unnoticed."});
    if (const QStringList others = sensors.otherProcesses(); !others.isEmpty())
        context.notify(
            {true,
             QString("The GPU is shared with %1. Memory in use is not tested.").arg(others.join(", "))});

    const SensorLogger observer(sensors, settings.durationSeconds, survey, context);
    HealthTest test(gpu, device, settings, context, findings);
    testMemory(test, 0.25);
    stress(test, 1);
}

/// Tests one GPU. Whatever the verdict, even that the test did not run, it returns a run. So does a cancelled
/// test that has found a fault. It publishes each reading as a device::Survey.
Run runHealthJob(const QJsonObject& json, const JobContext& context)
{
    const health::Settings settings = health::Settings::fromJson(json);
    Survey survey;
    health::Findings findings;
    try {
        examine(settings, survey, findings, context);
    } catch (const Error& error) {
        if (error.code() == ErrorCode::Failed)
            findings.gpuFault = error.message();
        else
            findings.obstacle = error.messageAndAdvice().simplified();
    } catch (const Cancelled&) {
        findings.obstacle = "It was cancelled.";
    }
    findings.newUncorrectedErrors = health::growthOf(device::Metric::EccUncorrected, survey.readings);
    findings.isOutOfSpareRows = survey.devices.value(0).flag("remapping_failed");
    // Whoever stops a test because it has found faults must not lose them.
    if (findings.answer() != health::Answer::Failed)
        throwIfStopped(context.stop);
    for (const Notice& notice : health::concernsIn(survey))
        context.notify(notice);

    Run run;
    run.name = settings.plantedFault == health::PlantedFault::None ? "Health test" : "Self-test";
    for (const device::Device& device : survey.devices) {
        run.name += " of " + device.shortName();
        run.environment = device.versions();
    }
    if (findings.answer() != health::Answer::Passed && settings.plantedFault == health::PlantedFault::None)
        run.name += ": " + findings.verdict().headline.toLower();
    run.result = findings.toJson();
    run.bulk = survey.toJson();
    return run;
}

} // namespace
} // namespace warpbench::gpu

warpbench::Job warpbench::health::Registration::job()
{
    return gpu::runHealthJob;
}
