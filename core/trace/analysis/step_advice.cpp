#include "core/base/units.h"
#include "core/trace/analysis/advice_rules.h"
#include "core/trace/cupti_names.h"
#include "core/trace/describe_steps.h"
#include "core/trace/structure/structure.h"

#include <QRegularExpression>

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
     "The host waits whenever it reads a tensor's value, as .item(), .cpu(), print() and 'if tensor' do. Add "
     "values up on the GPU, read them only every few steps, and copy with non_blocking=True."},
    {Part::Launches, "launch_bound", "Kernels are too short for their launches",
     "The GPU is idle for %1 in gaps of under 0.1 ms between kernels.",
     "Give each kernel more to do, by fusing kernels or with larger batches, or capture the step in a CUDA "
     "graph.",
     "Use larger batches, or fuse the kernels and replay them as a CUDA graph with "
     "torch.compile(mode=\"reduce-overhead\")."},
    {Part::Optimizer, "slow_optimizer", "The optimiser keeps the GPU waiting",
     "The GPU is idle for %1 while the host is in the optimiser.", "Update all parameters in a few kernels.",
     "Look at what the host does in the optimiser. Fewer and larger parameters, or fewer groups of them, "
     "make less work for it."},
    {Part::Allocation, "allocation_in_loop", "Memory is allocated in each step",
     "The GPU is idle for %1 while the host allocates and frees memory.",
     "Allocate once and reuse the memory, or use cudaMallocAsync, which keeps a pool.",
     "Do not call torch.cuda.empty_cache() in the loop. If shapes vary, set "
     "PYTORCH_CUDA_ALLOC_CONF=expandable_segments:True."},
    {Part::CopyCalls, "blocking_copies", "The host is held up in copies",
     "The GPU is idle for %1 while the host is in calls that copy.",
     "Copy from pinned memory with cudaMemcpyAsync, in a few large pieces.",
     "Give the DataLoader pin_memory=True, and copy with non_blocking=True."},
    {Part::Copies, "exposed_copies", "Copies do not overlap computing", "For %1 the GPU only copies.",
     "Keep data on the GPU, or copy the next piece in a stream of its own while this one is computed.",
     "Keep data on the GPU, send it in a smaller type, or copy the next batch in a torch.cuda.Stream of its "
     "own."},
    {Part::Host, "idle_gaps", "The GPU stands idle", "The GPU is idle for %1 in gaps of over 0.1 ms.",
     "Do the host's work while the GPU is still busy, or on another thread.",
     "Move work on the CPU out of the step or into the DataLoader's workers, or cut Python's overhead with "
     "torch.compile."},
    {Part::Communication, "exposed_communication", "Communication is not overlapped",
     "For %1 the GPU runs only collectives.",
     "Start each collective as soon as its data is ready, in a stream of its own.",
     "Let collectives overlap computing, send gradients in 16 bits, or accumulate several batches under "
     "no_sync()."},
    {Part::OtherRank, "straggler", "Ranks wait for one another",
     "A rank spends %1 in collectives before the last one arrives.",
     "Give the ranks equal work, and check that the slowest has its data in time and that its GPU is not "
     "throttled.",
     "Give the ranks batches of equal size and length, and check that the slowest has its data in time and "
     "that its GPU is not throttled."},
});

constexpr double leastShare = 0.02;

bool hasNameWith(const Trace& trace, std::string_view part)
{
    return std::ranges::any_of(trace.actions, [&](const Action& action) {
        return trace.texts[action.name].find(part) != std::string_view::npos;
    });
}

/// It leaves out what the program does already.
QString remedyInPyTorch(const Rule& rule, const Trace& trace)
{
    if (rule.part == Part::Host &&
        (hasNameWith(trace, "CompiledFunction") || hasNameWith(trace, "Torch-Compiled")))
        return "Move work on the CPU out of the step or into the DataLoader's workers. torch.compile is in "
               "use "
               "already, so look for graph breaks and for code outside it.";
    if (rule.part == Part::CopyCalls && hasNameWith(trace, "HtoD (Pinned") &&
        !hasNameWith(trace, "HtoD (Pageable"))
        return "Copy with non_blocking=True, in a few large pieces. The memory is pinned already.";
    return rule.remedyInPyTorch;
}

/// Only PyTorch's own optimisers are known to have its switches, and one may be on already.
QString optimizerRemedy(const Structure& structure, const Advice& advice)
{
    static const QRegularExpression fusable(R"(#(AdamW?|SGD|Adagrad)\.)");
    static const QRegularExpression batchable(
        R"(#(AdamW?|SGD|Ada(grad|delta|factor|max)|ASGD|[NR]Adam|RMSprop|Rprop)\.)");
    const Trace& trace = structure.trace();
    const auto rangesIn = [&](Span span, std::string_view start) {
        return inTimeOrder(trace, span, lanesOfRank(structure, advice.rank),
                           [&](const Event& event) { return trace.nameOf(event).starts_with(start); });
    };
    const std::vector<EventIndex> updates = rangesIn(advice.example, "Optimizer.step");
    if (updates.empty())
        return advice.remedy;
    const Event& update = trace.events[updates.back()];
    const QString name = toQString(trace.nameOf(update));
    const bool usesForeach =
        !rangesIn(update.span(), "aten::_foreach_").empty() ||
        std::ranges::any_of(structure.launchedBy(updates.back()), [&](EventIndex work) {
            return trace.nameOf(trace.events[work]).find("multi_tensor_apply") != std::string_view::npos;
        });
    if (usesForeach)
        return "The optimiser already updates many parameters in each call. " +
               (name.contains(fusable) ? "Create it with fused=True, which needs fewer kernels still."
                                       : advice.remedy);
    if (!name.contains(batchable))
        return advice.remedy;
    return QString("Create the optimiser with %1, so that it updates all parameters in a few kernels.")
        .arg(name.contains(fusable) ? "fused=True, or else foreach=True" : "foreach=True");
}

/// Waiting for a rank that is not in the trace looks like communication.
void allowForMissingRanks(Advice& advice, const Breakdown& breakdown)
{
    const QString openAll = "Open all ranks' traces together to separate waiting from data transfer.";
    if (breakdown.lacksRanks()) {
        advice.title = "The GPU communicates or waits for other ranks";
        advice.evidence += ' ' + missingRanksOf(breakdown);
        advice.remedy =
            openAll + " If it is transfer, " + advice.remedy.front().toLower() + advice.remedy.mid(1);
    } else if (breakdown.worldSize == 0) {
        advice.remedy += ' ' + openAll;
    }
}

/// `wholeText` is what the part is a part of.
Advice adviceOn(const Rule& rule, double partNs, const QString& wholeText, const Trace& trace,
                const Breakdown& breakdown)
{
    const bool isPyTorch = breakdown.typical.source == "profiler" ||
                           std::ranges::count(trace.actions, Role::Operator, &Action::role) > 0;
    Advice advice{rule.id,
                  rule.title,
                  QString(rule.evidence).arg(formatNanoseconds(partNs) + " of " + wholeText),
                  isPyTorch ? remedyInPyTorch(rule, trace) : rule.remedy,
                  partNs,
                  {0, trace.durationNs}};
    if (rule.part == Part::OtherRank && breakdown.straggler)
        advice.title = QString("The other ranks wait for rank %1").arg(*breakdown.straggler);
    else if (rule.part == Part::OtherRank && breakdown.typical.count == 1)
        advice.remedy =
            "Record more steps. In a single step, the ranks may wait only because their profilers "
            "started at different times.";
    if (rule.part == Part::Communication)
        allowForMissingRanks(advice, breakdown);
    return advice;
}

bool isWorthAdvice(Part part, const TypicalStep& step, const Trace& trace)
{
    const double share = step.parts[part] / step.elapsedNs;
    const auto isFused = [](const Cost& kernel) {
        return kernel.name.contains("Fused") && kernel.name.contains("multi_tensor_apply");
    };
    const auto isInGraph = [&](const Event& event) { return trace.actionOf(event).role == Role::InGraph; };
    const auto isKernel = [&](const Event& event) { return trace.actionOf(event).kind == Kind::Kernel; };
    switch (part) {
    case Part::Launches: // Queued kernels leave small gaps too.
        return share > 0.05 && 2 * std::ranges::count_if(trace.events, isInGraph) <
                                   std::ranges::count_if(trace.events, isKernel);
    case Part::Optimizer:
        return share > leastShare && std::ranges::none_of(step.kernels, isFused);
    case Part::Copies: // Pageable ones have advice of their own.
        return share > 0.1 && std::ranges::none_of(trace.actions, [&](const Action& action) {
                   return action.kind == Kind::Copy && action.bytes > 1 << 20 &&
                          isPageable(trace.texts[action.name]);
               });
    default:
        return share > leastShare;
    }
}

void setExample(Advice& advice, const RankSpan& example, const Structure& structure)
{
    advice.example = example.span;
    if (structure.ranks().size() > 1)
        advice.rank = example.rank;
}

QString duringLongest(const Structure& structure, const Advice& advice, bool wantsRange)
{
    return QString(" During the longest gap, %1%2, %3.")
        .arg(formatNanoseconds(static_cast<double>(advice.example.lengthNs())),
             advice.rank ? QString(" on rank %1").arg(*advice.rank) : QString(),
             whatFills(structure.trace(), advice.example, wantsRange, lanesOfRank(structure, advice.rank)));
}

} // namespace

LaneTest lanesOfRank(const Structure& structure, std::optional<int> rank)
{
    const Rank* const wanted = rank ? structure.rankNumbered(*rank) : nullptr;
    return [&structure, wanted](const Lane& lane) {
        return wanted == nullptr || structure.rankOf(lane) == wanted;
    };
}

QList<Advice> stepAdvice(const Structure& structure, const Breakdown& breakdown)
{
    const Trace& trace = structure.trace();
    const TypicalStep& step = breakdown.typical;
    const auto count = static_cast<double>(step.regularCount);
    QList<Advice> all;
    for (const Rule& rule : rules) {
        if (!isWorthAdvice(rule.part, step, trace))
            continue;
        Advice& advice = all.emplaceBack(adviceOn(
            rule, step.parts[rule.part], "a step's " + formatNanoseconds(step.elapsedNs), trace, breakdown));
        advice.stakeNs *= count;
        advice.isOfSteps = true;
        setExample(advice,
                   rule.part == Part::Launches ? step.example
                                               : step.longest.at(static_cast<std::size_t>(rule.part)),
                   structure);
        if (rule.part == Part::Optimizer)
            advice.remedy = optimizerRemedy(structure, advice);
        if (rule.part == Part::Launches || rule.part == Part::Host || rule.part == Part::Optimizer)
            advice.remedy += " Part of this time is the overhead of recording.";
        if (rule.part == Part::Host || rule.part == Part::Wait || rule.part == Part::Optimizer)
            advice.evidence += duringLongest(structure, advice, rule.part == Part::Wait);
    }
    if (step.withOutliersNs > (1 + leastShare) * step.elapsedNs) {
        Advice advice{
            "slow_steps",
            "A few steps take far longer",
            QString("With them, the mean step takes %1 and not %2.")
                .arg(formatNanoseconds(step.withOutliersNs), formatNanoseconds(step.elapsedNs)),
            "Look at what the host does in them. Checkpoints, logging, garbage collection and compiling "
            "again are usual causes.",
            (step.withOutliersNs - step.elapsedNs) * count,
            {}};
        setExample(advice, step.worstOutlier, structure);
        advice.evidence += duringLongest(structure, advice, false);
        all << advice;
    }
    return all;
}

QList<Advice> communicationAdvice(const Trace& trace, const Breakdown& breakdown)
{
    const auto count = static_cast<double>(breakdown.ranks.size());
    double waitNs = 0;
    for (const RankTotal& rank : breakdown.ranks)
        waitNs += std::min(rank.waitNs, rank.communication.exposedNs) / count;
    const auto wholeNs = static_cast<double>(trace.durationNs);
    QList<Advice> all;
    for (const auto& [part, partNs] :
         {std::pair{Part::OtherRank, waitNs},
          {Part::Communication, breakdown.communication.exposedNs / std::max(1.0, count) - waitNs}}) {
        if (partNs > leastShare * wholeNs)
            all << adviceOn(*std::ranges::find(rules, part, &Rule::part), partNs, formatNanoseconds(wholeNs),
                            trace, breakdown);
    }
    return all;
}

} // namespace warpbench::trace
