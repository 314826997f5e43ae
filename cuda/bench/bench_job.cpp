#include "core/base/traced_range.h"
#include "core/bench/align_throughput.h"
#include "core/bench/catalogue.h"
#include "core/bench/server/tour.h"
#include "core/job/supervision.h"
#include "cuda/bench/harness.h"
#include "cuda/device/inventory.h"
#include "cuda/device/xid_log.h"
#include "cuda/genome/seed/gpu_matcher.h"
#include "registry.h"

namespace warpbench::gpu {
namespace {

using bench::Outcome;
using bench::Suite;

void measureAlignment(Harness& harness)
{
    bench::measureAlignment(
        harness.recorder, [&] { return makeGpuMatcher(harness.gpu.card().index(), 0); },
        harness.gpu.availableBytes());
}

void measure(Harness& harness, const Suite::Task& task)
{
    static const QHash<QString, void (*)(Harness&)> functions{
        {"host-link", measureHostLink}, {"peer", measurePeers},      {"memory", measureMemory},
        {"cache", measureCaches},       {"access", measureAccess},   {"arithmetic", measureArithmetic},
        {"roofline", measureRoofline},  {"latency", measureLatency}, {"align", measureAlignment}};
    QStringList& others = harness.recorder.outcome().otherProcesses;
    others << harness.sensors.otherProcesses();
    if (task.peer)
        measurePeer(harness, *task.peer);
    else
        functions[task.benchmark](harness);
    others << harness.sensors.otherProcesses();
    others.removeDuplicates();
}

void noteFaults(bench::Recorder& recorder, const Sensors& sensors, XidLog& xids)
{
    if (sensors.isLost())
        recorder.fail(GpuFault("The GPU has fallen off the bus."));
    for (const device::Xid xid : xids.take()) {
        if (xid.isFault())
            recorder.fail(GpuFault(xid.text()));
        else
            recorder.outcome().notes << xid.text();
    }
}

void runSuiteHere(const QJsonObject& json, const QJsonObject& details, const JobContext& context)
{
    const bench::Settings settings = bench::Settings::fromJson(json);
    const auto suite = decode<Suite>(details);
    context.progress({"Start the GPU", std::nullopt});
    std::optional<TracedRange> starting("Start the GPU");
    Gpu gpu(settings.device.gpuIndex);
    const device::Device device = inspectDevice(gpu.card().index());
    const Sensors sensors(device);
    if (!sensors.problem().isEmpty())
        context.notify({false, sensors.problem() + " Throttling and other processes go unnoticed."});
    const QStringList desktop = sensors.busyDesktop();
    XidLog xids(device);
    context.publish({{"gpu", device.properties}});
    starting.reset();

    for (const Suite::Task& task : suite.tasks) {
        const QString title = bench::named(bench::benchmarks(), task.benchmark)->title;
        const auto beat = [&] { context.progress({title, std::nullopt}); };
        beat();
        const TracedRange range(title);
        QElapsedTimer timer;
        timer.start();
        bench::Recorder recorder(settings.effort, context.stop, beat);
        Outcome& outcome = recorder.outcome();
        outcome.otherProcesses = desktop;
        try {
            Harness harness(gpu, device, recorder);
            harness.isBrief = suite.isBrief;
            measure(harness, task);
        } catch (const Cancelled&) {
            throw;
        } catch (...) {
            recorder.fail(Error::fromCurrentException());
        }
        noteFaults(recorder, sensors, xids);
        outcome.benchmark = task.benchmark;
        outcome.peer = task.peer;
        outcome.seconds = static_cast<double>(timer.elapsed()) / 1000;
        context.publish({{"outcome", encode(outcome)}});
        // After a fault the driver refuses all further work from this process.
        if (!outcome.error.isEmpty() || driver().cuCtxSynchronize.status() != CUDA_SUCCESS)
            return;
    }
}

Run runBenchJob(const QJsonObject& json, const JobContext& context)
{
    const bench::Settings settings = bench::Settings::fromJson(json);
    return settings.gpus.isEmpty() ? bench::runOnOneDevice(settings, context)
                                   : bench::runOnServer(settings, context);
}

} // namespace
} // namespace warpbench::gpu

warpbench::Job warpbench::bench::Registration::job()
{
    return withParts(gpu::runBenchJob, gpu::runSuiteHere);
}
