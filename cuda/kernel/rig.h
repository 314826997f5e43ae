#pragma once

#include "core/kernel/lab.h"
#include "cuda/kernel/launchable.h"
#include "cuda/kernel/timer.h"

namespace warpbench::gpu {

/// An experiment on a GPU: its buffers, what they should come to hold, and the timer.
class Rig {
public:
    /// `beat` is called before each launch. `placed` may be null.
    Rig(Gpu& gpu, const kernel::Problem& problem, const PlacedCapture* placed, const std::stop_token& stop,
        std::function<void()> beat);

    /// The captured kernel. Null without a capture.
    const Launchable* original() const { return m_original.get(); }

    std::unique_ptr<Launchable> load(const Compiled& compiled, const kernel::Scope& variant);

    /// Takes what the outputs should be from the experiment's files and its reference kernel, if it has any.
    void expectAsTold(const Launchable& kernel, const Compiled& compiled, const kernel::Scope& variant);

    /// Or else from this kernel itself, which has just run.
    void expectItsResults(const Launchable& kernel);

    /// Empty while nothing is expected.
    const QString& checkedAgainst() const { return m_checkedAgainst; }

    /// Launches it once on fresh buffers, and sets what `measurement` says of its results.
    void runAndCheck(const Launchable& kernel, const kernel::Scope& variant,
                     kernel::Measurement& measurement);

    double timeCold(const Launchable& kernel);
    QList<double> timeHot(const Launchable& kernel, double roughMs, int sampleCount);
    kernel::Counters count(const Launchable& kernel);

    /// The captured kernel, checked and perhaps timed. Throws if it does not give what was recorded.
    kernel::Measurement measureOriginal(bool isTimed);

    /// An empty name is the first that is checked. Throws if there is no such buffer.
    kernel::NpyArray downloadOutput(const Launchable& kernel, const QString& name);

private:
    KernelTimer& timer();
    void runOnce(const Launchable& kernel) const;
    QList<Launchable::Use> outputsOf(const Launchable& kernel) const; ///< Those that are checked.
    CapturedOutputs capturedOutputsOf(const Launchable& kernel);
    void keepAsExpected(const Launchable::Use& use);

    const kernel::Problem& m_problem;

    Workshop m_workshop;
    std::unique_ptr<Replay> m_replay;
    std::unique_ptr<Launchable> m_original;
    Buffers m_buffers;
    Buffers m_expected;
    QString m_checkedAgainst;
    std::optional<KernelTimer> m_timer;
};

/// For a handler. If a kernel has taken the context down, it throws a GpuFault that says in plain words what
/// it did. Otherwise it throws what was thrown.
[[noreturn]] void rethrowExplained();

} // namespace warpbench::gpu
