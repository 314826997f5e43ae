#include "core/base/output_file.h"
#include "core/kernel/jobs.h"
#include "cuda/device/inventory.h"
#include "cuda/kernel/parts.h"
#include "cuda/kernel/rig.h"

#include <QElapsedTimer>

namespace warpbench::gpu {
namespace {

using namespace kernel;

void addWork(Measurement& measurement, const Experiment& experiment, const Scope& scope)
{
    static const QHash<QString, QString> peaks{{"fp64", "peak_fp64_tflops"},     {"fp32", "peak_fp32_tflops"},
                                               {"fp16", "peak_fp16_tflops"},     {"int32", "peak_int32_tops"},
                                               {"tensor", "peak_tensor_tflops"}, {"tf32", "peak_tf32_tflops"},
                                               {"fp8", "peak_fp8_tflops"},       {"int8", "peak_int8_tops"}};
    if (experiment.bytes.isGiven())
        experiment.bytes.use(scope, [&](const Value& value) { measurement.bytes = value.toNumber(); });
    if (experiment.operations.isGiven())
        experiment.operations.use(scope, [&](const Value& value) {
            const QList<Value> items = value.toList();
            measurement.operations = (items.empty() ? value : items.front()).toNumber();
            measurement.operationsPeak = peaks.value(items.size() > 1 ? items[1].text : "fp32");
            if (measurement.operationsPeak.isEmpty())
                throw InputError("Operations are of \"fp64\", \"fp32\", \"fp16\", \"int32\", \"tensor\", "
                                 "\"tf32\", \"fp8\" or \"int8\".");
        });
}

class Runner {
public:
    Runner(Gpu& gpu, const Settings& settings, const Problem& problem, const PlacedCapture* placed,
           Scope variant, QString folder, const JobContext& context)
        : m_settings(settings),
          m_problem(problem),
          m_variant(std::move(variant)),
          m_folder(std::move(folder)),
          m_context(context),
          m_rig(gpu, problem, placed, context.stop, [&context] {
              throwIfStopped(context.stop);
              context.progress({"Run the kernel", std::nullopt});
          })
    {
    }

    /// `key` is that of the measurement in the Lab.
    void measure(const Compiled& compiled, const QString& key)
    {
        Measurement measurement;
        measurement.kernel = compiled.kernel.symbol;
        addWork(measurement, m_problem.experiment, m_problem.scopeOf(m_variant));
        try {
            const std::unique_ptr<Launchable> kernel = m_rig.load(compiled, m_variant);
            if (key == "release")
                settleExpectations(*kernel, compiled);
            checkAndTime(*kernel, measurement, key);
        } catch (const Refusal& refusal) {
            measurement.failure = refusal.message();
            m_context.publish({{key, encode(measurement)}});
        }
    }

    void replay(const QString& symbol)
    {
        Measurement measurement;
        measurement.kernel = symbol;
        checkAndTime(*m_rig.original(), measurement, "release");
    }

private:
    void settleExpectations(const Launchable& kernel, const Compiled& compiled)
    {
        m_context.publish({{news::launching, m_rig.original() ? "original" : "reference"}});
        if (m_rig.original() != nullptr)
            m_context.publish({{"original", encode(m_rig.measureOriginal(!m_settings.isSanitized))}});
        m_rig.expectAsTold(kernel, compiled, m_variant);
    }

    void checkAndTime(const Launchable& kernel, Measurement& measurement, const QString& key)
    {
        const auto publish = [&] { m_context.publish({{key, encode(measurement)}, {news::launching, key}}); };
        measurement.launch = kernel.shapeText();
        measurement.blocks = kernel.blockCount();
        publish();
        m_rig.runAndCheck(kernel, m_variant, measurement);
        m_context.publish({{news::checked, true}});
        if (key == "release" && !m_settings.outputPath.isEmpty())
            save(kernel);
        if (measurement.isRight() && !m_settings.isSanitized)
            time(kernel, measurement, m_settings.wantsCounters && key == "release", publish);
        publish();
    }

    void save(const Launchable& kernel)
    {
        const NpyArray array = m_rig.downloadOutput(kernel, m_settings.savedBuffer);
        const QString path = m_folder + "/saved.npy";
        writeFile(path, array.header() + array.bytes);
        m_context.publish({{news::array, path}});
    }

    /// All cold samples come before the hot ones, which heat the card.
    void time(const Launchable& kernel, Measurement& measurement, bool wantsCounters,
              const std::function<void()>& publish)
    {
        constexpr qsizetype mostSamples = 100;
        constexpr qint64 usualMs = 25;
        constexpr qint64 longestMs = 1000;
        QList<double>& samples = measurement.coldMs;
        QElapsedTimer timer;
        timer.start();
        do
            samples << m_rig.timeCold(kernel);
        while (samples.size() < mostSamples && !timer.hasExpired(samples.size() < 10 ? longestMs : usualMs));
        publish();
        if (wantsCounters) {
            measurement.counters = m_rig.count(kernel);
            publish();
        }
        if (samples.size() >= 10)
            measurement.hotMs = m_rig.timeHot(kernel, measurement.timeMs().value_or(1), 5);
    }

    const Settings& m_settings;
    const Problem& m_problem;
    Scope m_variant;
    QString m_folder;
    const JobContext& m_context;
    Rig m_rig;
};

void replayHere(const Settings& settings, const Card& card, const PlacedCapture& placed,
                const QString& folder, const JobContext& context)
{
    Build build;
    build.architecture = placed.capture.architecture;
    Gpu gpu(card.index());
    context.publish({{"gpu", inspectDevice(card.index()).properties},
                     {"build", encode(build)},
                     {"origin", encode(placed.capture.origin)}});
    const Problem nothing;
    Runner runner(gpu, settings, nothing, &placed, {}, folder, context);
    try {
        runner.replay(placed.capture.origin.resources.symbol);
    } catch (const Error&) {
        rethrowExplained();
    }
}

} // namespace

void runHere(const Settings& settings, const QString& folder, const JobContext& context)
{
    const auto beat = [&] { context.progress({"Build the kernel", std::nullopt}); };
    beat();
    const auto [card, placed] = cardAndCapture(settings.gpuIndex, settings.capturePath);

    if (settings.path.isEmpty()) {
        replayHere(settings, card, *placed, folder, context);
        return;
    }
    const std::unique_ptr<Compiler> compiler = compilerFor(settings, card);
    const Scope variant = compiler->problem().firstVariant(context.stop);
    const auto start = [&](bool isDebug) {
        return std::async(std::launch::async, [&, isDebug] {
            return compiler->compile({variant, true, !isDebug, isDebug}, context.stop);
        });
    };
    std::future<Compiled> building = start(false);
    std::future<Compiled> debugging = settings.isDebug ? start(true) : std::future<Compiled>();
    std::future<device::Device> device = std::async(std::launch::async, inspectDevice, card.index());
    Gpu gpu(card.index());

    const Compiled release = awaited(std::move(building), beat);
    context.publish({{"gpu", device.get().properties},
                     {"build", encode(release.build)},
                     {"origin", encode(placed ? placed->capture.origin : Origin())}});
    if (release.cubin.isEmpty())
        return;
    Runner runner(gpu, settings, compiler->problem(), placed.get(), variant, folder, context);
    try {
        runner.measure(release, "release");
        if (!settings.isDebug)
            return;
        const Compiled debug = awaited(std::move(debugging), beat);
        Measurement unbuilt;
        unbuilt.failure = debug.build.firstError();
        context.publish({{"debug_build", encode(debug.build)}, {"debug", encode(unbuilt)}});
        if (!debug.cubin.isEmpty())
            runner.measure(debug, "debug");
    } catch (const Error&) {
        rethrowExplained();
    }
}

} // namespace warpbench::gpu
