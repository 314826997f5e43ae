#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/kernel/jobs.h"
#include "core/kernel/tuning/journal.h"
#include "core/kernel/tuning/search.h"
#include "cuda/device/inventory.h"
#include "cuda/kernel/compiler_pool.h"
#include "cuda/kernel/parts.h"
#include "cuda/kernel/rig.h"

namespace warpbench::gpu {
namespace {

using namespace kernel;

class Tuner {
public:
    Tuner(Gpu& gpu, const Compiler& compiler, const PlacedCapture* placed, const Space& space, Lab lab,
          const JobContext& context)
        : m_compiler(compiler),
          m_space(space),
          m_context(context),
          m_lab(std::move(lab)),
          m_rig(gpu, compiler.problem(), placed, context.stop, [this] { beat(); })
    {
        m_bestMs = m_lab.tuning.ranking().value(0).timeMs().value_or(INFINITY);
    }

    void beat() const
    {
        throwIfStopped(m_context.stop);
        const Tuning& tuning = m_lab.tuning;
        m_context.progress({"Try the variants", std::min(1.0, static_cast<double>(tuning.trials.size()) /
                                                                  static_cast<double>(tuning.budget))});
    }

    /// A search that goes on takes its expected results from the variant that gave them before.
    void resume()
    {
        QList<Trial> trials = m_lab.tuning.trials;
        if (const auto first = std::ranges::find(trials, QString(Trial::correct), &Trial::state);
            first != trials.end())
            attempt(*first, compileNow(*first));
    }

    Trial tryOut(std::size_t variant, const Compiled& compiled)
    {
        constexpr double clearlySlower = 1.3;
        constexpr qsizetype usualSamples = 5;
        Trial trial = Trial::of(m_space, variant);
        if (const std::unique_ptr<Launchable> kernel = attempt(trial, compiled)) {
            do
                trial.timesMs << m_rig.timeCold(*kernel);
            while (trial.timesMs.size() <
                   (std::ranges::min(trial.timesMs) > clearlySlower * m_bestMs ? 2 : usualSamples));
            m_bestMs = std::min(m_bestMs, medianOf(trial.timesMs));
            if (medianOf(trial.timesMs) < finalistShare * m_bestMs)
                m_promising[trial.variant] = compiled;
        }
        record(trial);
        return trial;
    }

    /// In turns, so that a drift of the clock falls on all alike.
    void timeTheBestAgain()
    {
        constexpr qsizetype mostFinalists = 8;
        QList<Trial> finalists = m_lab.tuning.ranking().mid(0, mostFinalists);
        finalists.removeIf([this](const Trial& trial) { return trial.timeMs() > finalistShare * m_bestMs; });
        std::vector<std::unique_ptr<Launchable>> kernels;
        for (Trial& trial : finalists) {
            trial.finalTimesMs.clear();
            kernels.push_back(m_rig.load(m_promising.contains(trial.variant) ? m_promising[trial.variant]
                                                                             : compileNow(trial),
                                         valuesOf(trial)));
        }
        const auto turns = std::clamp(saturated<int>(30 / m_bestMs), 7, 100);
        for (int turn = 0; turn < turns; ++turn) {
            for (std::size_t place = 0; Trial & trial : finalists) {
                announce(trial);
                trial.finalTimesMs << m_rig.timeCold(*kernels[place++]);
            }
        }
        std::ranges::for_each(finalists, [this](const Trial& trial) { record(trial); });
    }

private:
    static constexpr double finalistShare = 1.1;

    /// For the parent to blame, if this process ends.
    void announce(const Trial& trial) const
    {
        m_context.publish({{news::launching, encode(Trial{trial.variant, trial.values, {}})}});
    }

    Scope valuesOf(const Trial& trial) const
    {
        return m_space.valuesAt(static_cast<std::size_t>(trial.variant));
    }

    Compiled compileNow(const Trial& trial) const
    {
        return awaited(std::async(std::launch::async,
                                  [&] { return m_compiler.compile({valuesOf(trial)}, m_context.stop); }),
                       [this] { beat(); });
    }

    void record(const Trial& trial)
    {
        putTrial(m_lab.tuning.trials, trial);
        m_context.publish({{news::trial, encode(trial)}});
    }

    /// Runs and checks it, and gives the kernel if it is right. The first that is sets what the others must
    /// give.
    std::unique_ptr<Launchable> attempt(Trial& trial, const Compiled& compiled)
    {
        trial.compileMs = compiled.milliseconds;
        try {
            return check(trial, compiled);
        } catch (const Refusal& refusal) {
            trial.state = Trial::tooLarge;
            trial.message = refusal.message();
            return nullptr;
        }
    }

    std::unique_ptr<Launchable> check(Trial& trial, const Compiled& compiled)
    {
        if (compiled.cubin.isEmpty()) {
            trial.message = compiled.build.firstError();
            trial.state = trial.message.contains("too much") || trial.message.contains("too many")
                              ? Trial::tooLarge
                              : Trial::notBuilt;
            return nullptr;
        }
        const auto resources =
            std::ranges::find(compiled.build.kernels, compiled.kernel.symbol, &Resources::symbol);
        trial.registers = resources == compiled.build.kernels.end() ? 0 : resources->registers;
        const Scope variant = valuesOf(trial);
        std::unique_ptr<Launchable> kernel = m_rig.load(compiled, variant);
        if (!m_isTold) {
            m_context.publish({{news::launching, m_rig.original() ? "original" : "reference"}});
            if (m_rig.original() != nullptr)
                m_lab.original = m_rig.measureOriginal(true);
            m_rig.expectAsTold(*kernel, compiled, variant);
            m_isTold = true;
        }
        announce(trial);
        Measurement measurement;
        m_rig.runAndCheck(*kernel, variant, measurement);
        trial.state = measurement.isRight() ? Trial::correct : Trial::wrong;
        trial.message = measurement.wrongness;
        if (measurement.isRight() && !std::exchange(m_hasRightOne, true))
            settleExpectations(*kernel, trial, measurement);
        return measurement.isRight() ? std::move(kernel) : nullptr;
    }

    void settleExpectations(const Launchable& kernel, const Trial& trial, Measurement& measurement)
    {
        Tuning& tuning = m_lab.tuning;
        tuning.trustsFirstVariant = m_rig.checkedAgainst().isEmpty();
        if (tuning.trustsFirstVariant) {
            m_rig.expectItsResults(kernel);
            m_rig.runAndCheck(kernel, valuesOf(trial), measurement);
        }
        if (!measurement.isRight())
            throw InputError("The first variant gives other results each time, so the others cannot be "
                             "checked against it. " +
                                 measurement.wrongness,
                             "Look for a race, or widen the tolerance.");
        for (const QString& remark :
             measurement.remarks +
                 QStringList(measurement.unchecked.isEmpty() ? 0 : 1, measurement.unchecked))
            m_context.notify({true, remark});
        tuning.checkedAgainst = m_rig.checkedAgainst();
        m_context.publish(encodeFields(m_lab));
        announce(trial);
    }

    const Compiler& m_compiler;
    const Space& m_space;
    const JobContext& m_context;
    Lab m_lab;
    Rig m_rig;
    QHash<qint64, Compiled> m_promising; ///< By variant.
    double m_bestMs;
    bool m_isTold = false;
    bool m_hasRightOne = false;
};

QList<Trial> earlierTrials(const Settings& settings, const device::Device& device, bool isRestart,
                           const JobContext& context)
{
    const Journal journal(settings, device);
    if (settings.startsAfresh && !isRestart)
        journal.remove();
    QList<Trial> trials = journal.read();
    if (!trials.isEmpty() && !isRestart)
        context.notify(
            {false,
             QString("This goes on from an interrupted search, which had tried %1. --afresh starts again.")
                 .arg(formatCount(trials.size(), "variant", "variants"))});
    return trials;
}

} // namespace

void tuneHere(const Settings& settings, bool isRestart, const JobContext& context)
{
    // A model chooses worse the more of its choices are still out.
    constexpr std::size_t mostOutForModel = 8;
    const auto beat = [&] { context.progress({"List the variants", std::nullopt}); };
    beat();
    const auto [card, placed] = cardAndCapture(settings.gpuIndex, settings.capturePath);
    const std::unique_ptr<Compiler> compiler = compilerFor(settings, card);
    const Problem& problem = compiler->problem();
    if (problem.experiment.parameters.isEmpty())
        throw InputError(problem.mainName + " has nothing to tune.",
                         "Add such as '// lab: tune TILE = [8, 16, 32]'.");
    const Space space =
        awaited(std::async(std::launch::async,
                           [&] { return Space::of(problem.experiment, problem.constants, context.stop); }),
                beat);

    Lab lab;
    lab.device = inspectDevice(card.index());
    lab.origin = placed ? placed->capture.origin : Origin();
    lab.build = {compiler->architecture(), compiler->version(), {}, {}, {}, {}};
    lab.tuning = Tuning::of(space, settings.budget > 0 ? static_cast<std::size_t>(settings.budget)
                                                       : Search::usualBudget(space.size()));
    lab.tuning.trials = earlierTrials(settings, lab.device, isRestart, context);
    lab.tuning.trials.removeIf(
        [&](const Trial& trial) { return trial.variant < 0 || trial.variant >= lab.tuning.spaceSize; });
    context.publish(encodeFields(lab));
    Search search(space, static_cast<std::size_t>(lab.tuning.budget), static_cast<unsigned>(settings.seed));
    for (const Trial& trial : lab.tuning.trials) {
        search.take(static_cast<std::size_t>(trial.variant));
        search.tell(static_cast<std::size_t>(trial.variant), trial.timeMs());
    }

    const int threads = settings.threads > 0 ? settings.threads : threadCount();
    CompilerPool pool(*compiler, space, std::move(search), threads,
                      lab.tuning.budget < lab.tuning.spaceSize ? mostOutForModel
                                                               : 8 * static_cast<std::size_t>(threads));
    Gpu gpu(card.index());
    Tuner tuner(gpu, *compiler, placed.get(), space, lab, context);
    try {
        tuner.resume();
        while (const std::optional<CompilerPool::Built> built = pool.take([&] { tuner.beat(); }))
            pool.tell(tuner.tryOut(built->variant, built->compiled));
        tuner.timeTheBestAgain();
    } catch (const Error&) {
        rethrowExplained();
    }
}

} // namespace warpbench::gpu
