#include "core/align/align_job.h"

#include "core/base/parallel.h"

#include <QProcess>

namespace warpbench::align {

using namespace genome;

namespace {

/// Does all the work again on the CPU, storing included, but keeps only the time.
Timing timeOnCpu(Settings settings, const Summary& expected, const GpuAccess& gpu, JobContext context)
{
    settings.device = {DeviceChoice::Kind::Cpu, std::nullopt};
    settings.gpus.clear();
    context.notify = [](const Notice&) {};
    context.progress = [report = context.progress](const Progress& progress) {
        report({"On the CPU: " + progress.phase.toLower(), progress.fraction});
    };
    if (context.keepBlock)
        context.keepBlock = [](const QString&, const QByteArray&) {};
    const auto discarded =
        settings.outputPath.isEmpty() ? nullptr : std::make_unique<OutputFile>(QProcess::nullDevice());

    Summary summary = runPipeline(settings, discarded.get(), gpu, context).summary;
    Timing timing = std::exchange(summary.timings, expected.timings).front();
    if (summary.toJson() != expected.toJson())
        throw JobError("The CPU and the GPU found different matches.",
                       "An input may have changed meanwhile, or the GPU may be faulty.");
    return timing;
}

} // namespace

Run runAlignment(const Settings& settings, const GpuAccess& gpu, const JobContext& context)
{
    setThreadCount(settings.threads);
    const std::unique_ptr<OutputFile> output =
        settings.outputPath.isEmpty() ? nullptr : settings.destination().open(Content::JobOutput);

    Settings first = settings;
    if (settings.compareDevices)
        first.device.kind = DeviceChoice::Kind::Gpu;
    PassResult pass = runPipeline(first, output.get(), gpu, context);
    if (settings.compareDevices)
        pass.summary.timings << timeOnCpu(settings, pass.summary, gpu, context);
    if (output)
        output->commit();

    Run run;
    run.name = settings.runName();
    run.environment = pass.deviceVersions;
    run.inputs = pass.inputs;
    run.result = pass.summary.toJson();
    return run;
}

} // namespace warpbench::align
