#include "core/base/traced_range.h"
#include "core/bench/align_throughput.h"
#include "core/bench/describe.h"
#include "core/bench/recorder.h"
#include "core/bench/score.h"
#include "core/bench/settings.h"
#include "core/job/job.h"
#include "cuda/bench/harness.h"
#include "cuda/device/inventory.h"
#include "cuda/genome/seed/gpu_matcher.h"
#include "registry.h"

namespace warpbench::gpu {
namespace {

using bench::Outcome;

void measureAlignment(Harness& harness)
{
    bench::measureAlignment(
        harness.recorder, [&] { return makeGpuMatcher(harness.gpu.card().index(), 0); },
        harness.gpu.availableBytes());
}

void measureOn(Gpu& gpu, const device::Device& device, const QString& name, bench::Recorder& recorder)
{
    static const QHash<QString, void (*)(Harness&)> functions{
        {"host-link", measureHostLink}, {"peer", measurePeers},      {"memory", measureMemory},
        {"cache", measureCaches},       {"access", measureAccess},   {"arithmetic", measureArithmetic},
        {"roofline", measureRoofline},  {"latency", measureLatency}, {"align", measureAlignment}};
    Harness harness(gpu, device, recorder);
    QStringList& others = recorder.outcome().otherProcesses;
    others = harness.sensors.otherProcesses();
    functions[name](harness);
    others << harness.sensors.otherProcesses();
    others.removeDuplicates();
}

class Suite {
public:
    Suite(const bench::Settings& settings, const JobContext& context)
        : m_settings(settings), m_context(context)
    {
        if (settings.device.kind == DeviceChoice::Kind::Cpu)
            return;
        context.progress({"Start the GPU", std::nullopt});
        const TracedRange range("Start the GPU");
        m_gpu = std::make_unique<Gpu>(settings.device.gpuIndex);
        m_results.device = inspectDevice(m_gpu->card().index());
        if (const QString problem = Sensors(m_results.device).problem(); !problem.isEmpty())
            context.notify({false, problem + " Throttling and other processes go unnoticed."});
    }

    const bench::Results& run()
    {
        for (const QString& name : m_settings.benchmarks) {
            const QString title = bench::named(bench::benchmarks(), name)->title;
            m_context.progress({title, static_cast<double>(m_results.outcomes.size()) /
                                           static_cast<double>(m_settings.benchmarks.size())});
            const TracedRange range(title);
            const Outcome& outcome = m_results.outcomes.emplaceBack(measure(name));
            for (const Notice& notice : bench::explain(outcome, m_results.device)) {
                if (notice.isWarning)
                    m_context.notify({true, title + ": " + notice.text});
            }
            m_context.publish({{"benchmark", name}, {"gist", bench::gistOf(outcome, m_results.device)}});
        }
        return m_results;
    }

private:
    Outcome measure(const QString& name)
    {
        QElapsedTimer timer;
        timer.start();
        bench::Recorder recorder(m_settings.effort, m_context.stop);
        Outcome& outcome = recorder.outcome();
        try {
            if (m_settings.device.kind == DeviceChoice::Kind::Cpu)
                bench::measureAlignment(recorder, {}, 0);
            else if (m_gpu)
                measureOn(*m_gpu, m_results.device, name, recorder);
            else
                outcome = bench::measureInChild(
                    {{name}, {DeviceChoice::Kind::Gpu, m_results.device.index()}, m_settings.effort},
                    m_context.stop);
        } catch (const Cancelled&) {
            throw;
        } catch (...) {
            const Error error = Error::fromCurrentException();
            if (error.code() == ErrorCode::NoGpu && m_results.outcomes.isEmpty())
                throw;
            recorder.fail(error.messageAndAdvice());
        }
        // After a fault the driver refuses all further work from this process.
        if (m_gpu && driver().cuCtxSynchronize.status() != CUDA_SUCCESS)
            m_gpu.reset();
        outcome.benchmark = name;
        outcome.seconds = static_cast<double>(timer.elapsed()) / 1000;
        return outcome;
    }

    const bench::Settings& m_settings;
    const JobContext& m_context;
    std::unique_ptr<Gpu> m_gpu;
    bench::Results m_results;
};

QJsonObject summaryOf(const bench::Results& results)
{
    QJsonArray figures;
    for (const bench::Score& score : bench::scoresOf(results))
        figures << score.toJson();
    QJsonArray failed;
    for (const Outcome& outcome : results.outcomes) {
        if (!outcome.error.isEmpty())
            failed << outcome.benchmark;
    }
    return {{"results", figures}, {"failed", failed}};
}

/// Runs benchmarks on one GPU. One that fails is recorded as such, and the rest go on.
/// After each it publishes its name under "benchmark" and a few words under "gist".
Run runBenchJob(const QJsonObject& json, const JobContext& context)
{
    const bench::Settings settings = bench::Settings::fromJson(json);
    const bench::Results results = Suite(settings, context).run();
    const bool isOnGpu = settings.device.kind != DeviceChoice::Kind::Cpu;
    Run run;
    run.name = "Benchmarks of " + (isOnGpu ? results.device.shortName() : "the CPU");
    run.environment = isOnGpu ? results.device.versions() : QJsonObject();
    run.result = summaryOf(results);
    run.bulk = results.toJson();
    return run;
}

} // namespace
} // namespace warpbench::gpu

warpbench::Job warpbench::bench::Registration::job()
{
    return gpu::runBenchJob;
}
