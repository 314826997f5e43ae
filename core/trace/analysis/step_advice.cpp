#include "core/base/units.h"
#include "core/trace/analysis/advice_rules.h"
#include "core/trace/structure/breakdown.h"

namespace warpbench::trace {
namespace {

/// What to say when a part of the step is large. %1 in the evidence is its time.
struct Rule {
    Part part;
    const char* id;
    const char* title;
    const char* evidence;
    const char* remedy;
    const char* remedyInPyTorch;
};

constexpr auto rules = std::to_array<Rule>({
    {Part::DataLoading, "data_loading", "The GPU waits for data",
     "The GPU is idle for %1 while the host loads data.",
     "Load the next batches on other threads while the GPU is still busy with this one.",
     "Give the DataLoader more num_workers, with pin_memory=True and persistent_workers=True. If it has as "
     "many as there are cores, make each sample cheaper to decode."},
    {Part::Wait, "sync_in_loop", "The host waits for the GPU in each step",
     "The GPU is idle for %1 because the host waits for it before it launches more.",
     "Queue the next work before waiting for the last, or wait only once in many steps.",
     ".item(), .cpu(), printing a tensor and testing one in an if all wait. Sum values on the GPU and read "
     "them once in many steps, and copy with non_blocking=True."},
    {Part::Launches, "launch_bound", "Kernels are too short for their launches",
     "The GPU is idle for %1 in gaps of under 0.1 ms between kernels.",
     "Give each kernel more to do, by fusing kernels or with larger batches, or capture the step in a CUDA "
     "graph.",
     "Use larger batches, or fuse the kernels and replay them as a CUDA graph with "
     "torch.compile(mode=\"reduce-overhead\")."},
    {Part::Optimizer, "slow_optimizer", "The optimiser keeps the GPU waiting",
     "The GPU is idle for %1 while the host is in the optimiser.", "Update all parameters in a few kernels.",
     "Make the optimiser with fused=True, or else foreach=True, so that it updates all parameters in a few "
     "kernels."},
    {Part::Allocation, "allocation_in_loop", "Memory is allocated in each step",
     "The GPU is idle for %1 while the host allocates and frees memory.",
     "Allocate once and reuse the memory, or use cudaMallocAsync, which keeps a pool.",
     "Do not call torch.cuda.empty_cache() in the loop. If shapes vary, set "
     "PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True."},
    {Part::CopyCalls, "blocking_copies", "The host is held up in copies",
     "The GPU is idle for %1 while the host is in calls that copy.",
     "Copy from pinned memory with cudaMemcpyAsync, in a few large pieces.",
     "Give the DataLoader pin_memory=True, and copy with non_blocking=True."},
    {Part::Host, "idle_gaps", "The GPU stands idle", "The GPU is idle for %1 in gaps of over 0.1 ms.",
     "Do the host's work while the GPU is still busy, or on another thread.",
     "Move work on the CPU out of the step or into the DataLoader's workers, or cut Python's overhead with "
     "torch.compile."},
    {Part::Communication, "exposed_communication", "Communication is not overlapped",
     "For %1 the GPU runs only collectives.",
     "Start each collective as soon as its data is ready, in a stream of its own. With all ranks' traces, "
     "waiting is told apart from sending.",
     "Let collectives overlap computing, send gradients in 16 bits, or accumulate several batches under "
     "no_sync(). With all ranks' traces, waiting is told apart from sending."},
    {Part::OtherRank, "straggler", "Ranks wait for one another",
     "A rank spends %1 in collectives before the last one arrives.",
     "Give the ranks equal work, and check that the slowest has its data in time and that its GPU is not "
     "throttled.",
     "Give the ranks batches of equal size and length, and check that the slowest has its data in time and "
     "that its GPU is not throttled."},
});

} // namespace

QList<Advice> stepAdvice(const Trace& trace, const Breakdown& breakdown)
{
    constexpr double leastShare = 0.02;
    const TypicalStep& step = breakdown.typical;
    const bool isPyTorch =
        step.source == "profiler" || std::ranges::count(trace.actions, Role::Operator, &Action::role) > 0;
    QList<Advice> all;
    for (const Rule& rule : rules) {
        const double partNs = step.parts[rule.part];
        if (partNs <= leastShare * step.elapsedNs)
            continue;
        QString evidence =
            QString(rule.evidence)
                .arg(formatNanoseconds(partNs) + " of a step's " + formatNanoseconds(step.elapsedNs));
        if (rule.part == Part::OtherRank && breakdown.straggler)
            evidence += QString(" That is mostly rank %1.").arg(*breakdown.straggler);
        const Span gap = rule.part == Part::Host ? step.longestHostGap : Span();
        if (gap.lengthNs() > 0)
            evidence +=
                QString(" During the longest, %1, %2.")
                    .arg(formatNanoseconds(static_cast<double>(gap.lengthNs())), whatFills(trace, gap));
        all << Advice{rule.id,
                      rule.title,
                      evidence,
                      isPyTorch ? rule.remedyInPyTorch : rule.remedy,
                      partNs * static_cast<double>(step.regularCount),
                      gap.lengthNs() > 0 ? gap : step.example};
    }
    return all;
}

} // namespace warpbench::trace
