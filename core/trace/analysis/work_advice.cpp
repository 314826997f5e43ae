#include "core/base/units.h"
#include "core/trace/analysis/advice_rules.h"
#include "core/trace/attributes.h"
#include "core/trace/cupti_names.h"
#include "core/trace/wording.h"

#include <cmath>
#include <map>

namespace warpbench::trace {
namespace {

constexpr std::uint64_t tinyCopyBytes = 32 << 10;

/// The GPU work that a rule objects to.
struct FlaggedWork {
    std::uint64_t count = 0;
    double totalNs = 0;
    double aloneNs = 0;      ///< What runs beside other work holds nothing up.
    double idleNsBefore = 0; ///< In short gaps just before each.
    double bytes = 0;
    std::map<std::uint32_t, double> nsByName;
    std::map<std::uint32_t, EventIndex> longestByName;

    /// The longest event of the name that takes most time.
    EventIndex worst() const
    {
        return longestByName.at(
            std::ranges::max_element(nsByName, {}, [](const auto& entry) { return entry.second; })->first);
    }
};

FlaggedWork findFlaggedWork(const Trace& trace, const GpuActivity& activity, Kind kind, const auto& objectsTo)
{
    constexpr std::int64_t shortGapNs = 50'000;
    FlaggedWork flagged;
    for (const Row& row : trace.rows) {
        const Lane& lane = trace.lanes[row.lane];
        for (const Event& event : lane.type == Lane::Type::Stream ? trace.eventsIn(row, activity.span())
                                                                  : std::span<const Event>()) {
            const Action& action = trace.actionOf(event);
            if (action.kind != kind || !objectsTo(action, event, lane))
                continue;
            ++flagged.count;
            flagged.totalNs += static_cast<double>(event.durationNs);
            const auto aloneNs = static_cast<double>(activity.aloneNs(event, lane));
            flagged.aloneNs += aloneNs;
            flagged.bytes += static_cast<double>(action.bytes);
            if (const auto gap = activity.gapAt(event.startNs - 1))
                flagged.idleNsBefore +=
                    static_cast<double>(std::min(activity.gap(*gap).lengthNs(), shortGapNs));
            flagged.nsByName[action.name] += aloneNs;
            EventIndex& longest =
                flagged.longestByName.try_emplace(action.name, trace.indexOf(event)).first->second;
            if (event.durationNs > trace.events[longest].durationNs)
                longest = trace.indexOf(event);
        }
    }
    return flagged;
}

bool crossesLink(const Trace& trace, const Action& copy)
{
    return directionOf(trace.texts[copy.name]) != Direction::Other;
}

Gpu gpuOf(const Trace& trace, const Lane& lane)
{
    const auto gpu = std::ranges::find(trace.gpus, lane.gpu, &Gpu::index);
    return gpu == trace.gpus.end() ? Gpu() : *gpu;
}

QString andOthers(const FlaggedWork& flagged)
{
    const std::size_t others = flagged.nsByName.size() - 1;
    return others == 0
               ? ""
               : QString(" The same holds for %1.").arg(formatCount(others, "other kernel", "other kernels"));
}

} // namespace

std::optional<Advice> pageableCopies(const Trace& trace, const GpuActivity& activity)
{
    const FlaggedWork copies =
        findFlaggedWork(trace, activity, Kind::Copy, [&](const Action& copy, const Event&, const Lane&) {
            return copy.bytes > tinyCopyBytes && isPageable(trace.texts[copy.name]) &&
                   crossesLink(trace, copy);
        });
    if (copies.totalNs == 0)
        return std::nullopt;
    return Advice{
        "pageable_copies",
        "Copies use pageable memory",
        QString("%1 of pageable host memory, %2 in all, ran at %3.")
            .arg(formatCount(copies.count, "copy", "copies"), formatByteSum(copies.bytes),
                 formatNumber(copies.bytes / copies.totalNs, "GB/s")),
        "Use pinned memory (cudaMallocHost, or pin_memory in PyTorch) for buffers that are copied often. It "
        "is several times as fast, and the copy can overlap kernels.",
        copies.aloneNs,
        trace.events[copies.worst()].span()};
}

std::optional<Advice> tinyCopies(const Trace& trace, const GpuActivity& activity)
{
    constexpr std::uint64_t many = 100;
    const FlaggedWork copies =
        findFlaggedWork(trace, activity, Kind::Copy, [&](const Action& copy, const Event&, const Lane&) {
            return copy.bytes <= tinyCopyBytes && crossesLink(trace, copy);
        });
    if (copies.count < many)
        return std::nullopt;
    const double stakeNs = copies.aloneNs + copies.idleNsBefore;
    const auto count = static_cast<double>(copies.count);
    const Span example = trace.events[copies.worst()].span();
    const auto marginNs = static_cast<std::int64_t>(std::min(5 * stakeNs / count, 1e9));
    return Advice{
        "tiny_copies",
        "Many copies are tiny",
        QString("%1 copies between host and GPU carry %2 on average. Each costs %3, with the wait before it.")
            .arg(formatCount(copies.count), formatByteSum(copies.bytes / count),
                 formatNanoseconds(stakeNs / count)),
        "Gather them into one copy, or keep the data on the GPU. A few values can go as a kernel's "
        "parameters.",
        stakeNs,
        {std::max<std::int64_t>(0, example.beginNs - marginNs), example.endNs + marginNs}};
}

std::optional<Advice> heavyLocalMemory(const Trace& trace, const GpuActivity& activity)
{
    constexpr std::uint32_t heavyBytes = 128;
    const FlaggedWork kernels =
        findFlaggedWork(trace, activity, Kind::Kernel, [](const Action& kernel, const Event&, const Lane&) {
            return kernel.localBytes >= heavyBytes;
        });
    if (kernels.count == 0)
        return std::nullopt;
    const Event& worst = trace.events[kernels.worst()];
    return Advice{"local_memory",
                  "Kernels use much local memory",
                  QString("Each thread of %1 has %2 of local memory, which is far slower than registers.%3")
                      .arg(shortName(trace, worst).left(100), formatBytes(trace.actionOf(worst).localBytes),
                           andOthers(kernels)),
                  "If this is a debug build (-G), time a release build instead. Otherwise look for arrays "
                  "that are indexed "
                  "by a variable, and for spills, which nvcc -Xptxas -v reports.",
                  kernels.aloneNs,
                  worst.span()};
}

/// Registers go to warps in lots of 256. Shared memory's granularity and reserve are left out.
Occupancy occupancyOf(const Action& kernel, const Gpu& gpu)
{
    const auto product = [](const std::array<std::uint32_t, 3>& sizes) {
        return 1.0 * sizes[0] * sizes[1] * sizes[2];
    };
    const double warps = std::ceil(product(kernel.block) / 32);
    if (warps == 0 || gpu.multiprocessors == 0 || gpu.maxWarps == 0)
        return {};
    Occupancy lowest;
    const auto limitBy = [&](const char* limit, double blocks) {
        if (blocks > 0 && blocks * warps / gpu.maxWarps < lowest.share)
            lowest = {blocks * warps / gpu.maxWarps, limit};
    };
    limitBy("its small blocks", gpu.maxBlocks);
    if (kernel.registers > 0)
        limitBy("its registers",
                std::floor(gpu.registers / (warps * 256 * std::ceil(kernel.registers / 8.0))));
    if (kernel.sharedBytes > 0)
        limitBy("its shared memory", std::floor(1.0 * gpu.sharedBytes / kernel.sharedBytes));
    limitBy("its small grid", product(kernel.grid) / gpu.multiprocessors);
    return lowest;
}

/// Tuned matrix products run well at an eighth, so only less than that is called low. NCCL's kernels mostly
/// wait.
std::optional<Advice> lowOccupancy(const Trace& trace, const GpuActivity& activity)
{
    constexpr double lowShare = 0.11;
    constexpr std::int64_t longNs = 20'000;
    const FlaggedWork kernels = findFlaggedWork(
        trace, activity, Kind::Kernel, [&](const Action& kernel, const Event& event, const Lane& lane) {
            return event.durationNs >= longNs && occupancyOf(kernel, gpuOf(trace, lane)).share < lowShare &&
                   !isCollective(trace.nameOf(event));
        });
    if (kernels.count == 0)
        return std::nullopt;
    const Event& worst = trace.events[kernels.worst()];
    const Occupancy occupancy =
        occupancyOf(trace.actionOf(worst), gpuOf(trace, trace.laneOf(kernels.worst())));
    return Advice{
        "low_occupancy",
        "Kernels leave most of the GPU empty",
        QString("%1 occupies %2 of the GPU's threads, because of %3 (%4).%5")
            .arg(shortName(trace, worst).left(100),
                 occupancy.share < 0.001 ? "under 0.1%" : "at most " + formatPercent(occupancy.share),
                 occupancy.limit, detailsOf(trace, worst), andOthers(kernels)),
        "Launch at least a few blocks of 128 threads or more for each multiprocessor, or run small kernels "
        "side by side in several streams.",
        kernels.aloneNs,
        worst.span()};
}

} // namespace warpbench::trace
