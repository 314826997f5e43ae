#include "cuda/kernel/rig.h"

#include "cuda/kernel/counter_reader.h"

#include <cstdio>

namespace warpbench::gpu {
namespace {

using kernel::Scope;
using kernel::Value;

std::optional<Tolerance> toleranceOf(const kernel::Problem& problem, const Scope& variant)
{
    std::optional<Tolerance> tolerance;
    if (problem.experiment.tolerance.isGiven())
        problem.experiment.tolerance.use(problem.scopeOf(variant), [&](const Value& value) {
            const QList<Value> items = value.toList();
            tolerance = Tolerance{items.empty() ? 0 : items[0].toNumber(),
                                  items.size() > 1 ? items[1].toNumber() : 0};
        });
    return tolerance;
}

const Launchable::Use& useNamed(const Launchable& kernel, const QString& name)
{
    const auto found = std::ranges::find(kernel.buffers(), name, &Launchable::Use::name);
    if (found == kernel.buffers().end())
        throw InputError(QString("The kernel has no buffer called %1 to check.").arg(name));
    return *found;
}

} // namespace

Rig::Rig(Gpu& gpu, const kernel::Problem& problem, const PlacedCapture* placed, const std::stop_token& stop,
         std::function<void()> beat)
    : m_problem(problem),
      m_workshop{gpu, problem.arrayPaths, stop, std::move(beat)},
      m_replay(placed ? std::make_unique<Replay>(m_workshop, placed->capture) : nullptr),
      m_original(placed ? std::make_unique<Launchable>(*m_replay) : nullptr)
{
}

std::unique_ptr<Launchable> Rig::load(const Compiled& compiled, const Scope& variant)
{
    return std::make_unique<Launchable>(compiled, compiled.kernel, m_problem.experiment.launch,
                                        m_problem.scopeOf(variant), m_workshop, m_buffers, m_replay.get());
}

QList<Launchable::Use> Rig::outputsOf(const Launchable& kernel) const
{
    QList<Launchable::Use> outputs;
    for (const QString& name : m_problem.experiment.outputs)
        outputs << useNamed(kernel, name);
    if (m_problem.experiment.outputs.isEmpty())
        std::ranges::copy_if(kernel.buffers(), std::back_inserter(outputs),
                             [](const Launchable::Use& use) { return !use.argument.isConstant; });
    return outputs;
}

CapturedOutputs Rig::capturedOutputsOf(const Launchable& kernel)
{
    return {m_workshop, *m_replay, kernel.capturedPointers(), m_problem.experiment.outputs};
}

void Rig::keepAsExpected(const Launchable::Use& use)
{
    (m_expected[use.name] = std::make_shared<Buffer>(m_workshop, use.argument, use.recipe, use.name))
        ->copyFrom(*use.buffer);
}

void Rig::expectAsTold(const Launchable& kernel, const Compiled& compiled, const Scope& variant)
{
    const kernel::Experiment& experiment = m_problem.experiment;
    const Scope scope = m_problem.scopeOf(variant);
    QStringList sources;
    if (m_replay) {
        if (!experiment.reference.kernel.isEmpty())
            throw InputError("With a capture, its own kernel is the reference.", "Leave the other out.");
        const CapturedOutputs outputs = capturedOutputsOf(kernel);
        outputs.wipe([this] {
            kernel::Measurement trial;
            runAndCheck(*m_original, {}, trial);
            return trial.isRight();
        });
        if (outputs.canBeChecked())
            sources << "the captured ones";
    }
    if (!compiled.reference.symbol.isEmpty()) {
        const Launchable reference(compiled, compiled.reference, experiment.reference, scope, m_workshop,
                                   m_buffers, m_replay.get());
        runOnce(reference);
        for (const Launchable::Use& use : reference.buffers()) {
            if (const QString overrun = use.buffer->overrun(); !overrun.isEmpty())
                throw InputError("The reference kernel is wrong itself. " + overrun);
            if (std::ranges::count(outputsOf(kernel), use.name, &Launchable::Use::name) > 0)
                keepAsExpected(use);
        }
        if (m_expected.empty())
            throw InputError("The reference kernel has none of the buffers that the kernel writes.",
                             "They go by their parameters' names.");
        sources << "those of " + kernel::kernelNameOf(compiled.reference.symbol);
    }
    for (const auto& [name, expression] : experiment.expected) {
        const Value value = expression.evaluate(scope);
        m_expected[name] = std::make_shared<Buffer>(m_workshop, useNamed(kernel, name).argument,
                                                    value.isNumber() ? Value::list({value}) : value, name);
        sources << elided(expression.text(), 60);
    }
    m_checkedAgainst = sources.join(" and ");
}

void Rig::expectItsResults(const Launchable& kernel)
{
    for (const Launchable::Use& use : m_replay ? QList<Launchable::Use>() : outputsOf(kernel))
        keepAsExpected(use);
    m_checkedAgainst = m_expected.empty() ? "" : "those of the first variant";
}

void Rig::runOnce(const Launchable& kernel) const
{
    m_workshop.beat();
    kernel.runOnce();
}

void Rig::runAndCheck(const Launchable& kernel, const Scope& variant, kernel::Measurement& measurement)
{
    runOnce(kernel);
    if (&kernel == original()) {
        m_replay->checkOriginal(measurement);
        return;
    }
    const std::optional<Tolerance> tolerance = toleranceOf(m_problem, variant);
    QStringList faults;
    bool isAllZero = !m_checkedAgainst.isEmpty();
    const auto add = [&](const Finding& finding) {
        faults << finding.text;
        measurement.largestError =
            std::clamp(finding.largestError, measurement.largestError.value_or(0), 1e300);
        isAllZero = isAllZero && !finding.expectsValues;
    };
    for (const Launchable::Use& use : kernel.buffers()) {
        faults << use.buffer->overrun();
        if (const auto expected = m_expected.find(use.name); expected != m_expected.end())
            add(use.buffer->differenceFrom(*expected->second, tolerance));
    }
    if (m_replay)
        std::ranges::for_each(capturedOutputsOf(kernel).check(tolerance, measurement.unchecked), add);
    measurement.checkedAgainst = m_checkedAgainst;
    measurement.wrongness = elided(joinedParts(faults, " "), 1000);
    if (isAllZero)
        measurement.remarks << "All that is expected is zero or not a number, so the check says little. Are "
                               "the inputs filled?";
}

kernel::Measurement Rig::measureOriginal(bool isTimed)
{
    constexpr qsizetype mostSamples = 30;
    constexpr double mostMs = 200;
    kernel::Measurement measurement;
    measurement.kernel = m_replay->capture().origin.resources.symbol;
    runAndCheck(*m_original, {}, measurement);
    if (!measurement.isRight())
        throw InputError("The captured kernel does not give its recorded output here, so yours cannot be "
                         "checked against it. " +
                         measurement.wrongness);
    for (double totalMs = 0; isTimed && totalMs < mostMs && measurement.coldMs.size() < mostSamples;)
        totalMs += measurement.coldMs.emplaceBack(timeCold(*m_original));
    if (measurement.coldMs.size() == mostSamples)
        measurement.hotMs = timeHot(*m_original, measurement.coldMs.back(), 3);
    m_replay->strayWrite();
    return measurement;
}

kernel::NpyArray Rig::downloadOutput(const Launchable& kernel, const QString& name)
{
    if (const std::optional<Elements> captured =
            m_replay ? capturedOutputsOf(kernel).named(name) : std::nullopt)
        return download(*captured);
    const QString wanted = name.isEmpty() ? outputsOf(kernel).value(0).name : name;
    const auto use = std::ranges::find(kernel.buffers(), wanted, &Launchable::Use::name);
    if (use == kernel.buffers().end())
        throw UsageError(QString("The kernel has no buffer '%1' to save.").arg(wanted));
    return download(use->buffer->elements());
}

KernelTimer& Rig::timer()
{
    return m_timer ? *m_timer : m_timer.emplace(m_workshop);
}

double Rig::timeCold(const Launchable& kernel)
{
    m_workshop.beat();
    const double timeMs =
        timer().cold([&](CUstream stream) { kernel.launch(stream); }, [&] { kernel.restore(true); });
    std::ignore = std::puts("");
    return timeMs;
}

QList<double> Rig::timeHot(const Launchable& kernel, double roughMs, int sampleCount)
{
    m_workshop.beat();
    QList<double> samples;
    if (!m_replay || std::ranges::all_of(m_replay->outputs(), &Replay::Output::isCleared))
        samples = timer().hot([&](CUstream stream) { kernel.launch(stream); }, roughMs, sampleCount);
    // It may read what it writes, such as a sort's counters, and would go astray on its own output.
    while (samples.size() < sampleCount) {
        kernel.restore(true);
        samples << timer().between([&] { kernel.launch(); });
    }
    std::ignore = std::puts("");
    return samples;
}

kernel::Counters Rig::count(const Launchable& kernel)
{
    // As under ncu, the cache starts with nothing to write back. So it is emptied by reading.
    const DeviceBuffer<char> other(
        m_workshop.gpu,
        3 * static_cast<std::size_t>(m_workshop.gpu.card().attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE)));
    clear(other.data(), other.size());
    const auto prepare = [&] {
        std::ignore = std::puts("");
        m_workshop.beat();
        kernel.restore(true);
        m_workshop.compare({other.data(), other.size() / 8, kernel::ElementType::UInt64}, other.data(), {});
    };
    kernel::Counters counters = readCounters(m_workshop.gpu, prepare, [&] { kernel.launch(); });
    std::ignore = std::puts("");
    return counters;
}

void rethrowExplained()
{
    static const QHash<int, const char*> meanings{
        {CUDA_ERROR_ILLEGAL_ADDRESS,
         "It used memory that is not its own. Look for an index beyond a buffer or a shared array, or a "
         "missing check "
         "such as 'if (i < n)'. Dynamic shared memory needs '// lab: shared BYTES'."},
        {CUDA_ERROR_MISALIGNED_ADDRESS, "It used an address that is not a multiple of the size of its type, "
                                        "as when a float4 starts at an odd element."},
        {CUDA_ERROR_ASSERT, "An assert() failed."},
        {CUDA_ERROR_LAUNCH_TIMEOUT, "It ran for so long that the display's watchdog stopped it."},
        {CUDA_ERROR_HARDWARE_STACK_ERROR, "Its stack overflowed, as with deep recursion."},
        {CUDA_ERROR_ILLEGAL_INSTRUCTION, "It met an instruction that is not allowed there, as when not all "
                                         "threads of a mask take part in a _sync call."},
        {CUDA_ERROR_INVALID_ADDRESS_SPACE,
         "It used an address of the wrong kind of memory, as with an atomic on a local variable."},
        {CUDA_ERROR_INVALID_PC,
         "It jumped to where there is no code, as through a bad pointer to a function."},
        {CUDA_ERROR_LAUNCH_FAILED, "It crashed, by __trap() or by a bad access to shared or local memory."}};
    if (const char* meaning = meanings.value(driver().cuCtxSynchronize.status()))
        throw GpuFault(meaning);
    throw;
}

} // namespace warpbench::gpu
