#include "core/base/error.h"
#include "core/base/units.h"
#include "core/trace/exchange/import.h"
#include "core/trace/trace_builder.h"

#include <QFileInfo>

#include <set>

namespace warpbench::trace {
namespace {

constexpr const char* notOneJob =
    "Several files are read as the ranks of one job. Open them one at a time, or "
    "use 'warpbench compare'.";

QString nameOf(const Import& import)
{
    return QFileInfo(import.input.path).fileName();
}

std::optional<int> statedRank(const Import& import)
{
    return import.trace.processes.value(0).rank;
}

/// As a file of a whole node has. Its processes are then the ranks.
bool hasSeveralRanks(const Import& file)
{
    const std::vector<Lane>& lanes = file.trace.lanes; // Streams come first.
    return std::ranges::any_of(lanes, [&](const Lane& lane) {
        return lane.type == Lane::Type::Stream && lane.process != lanes.front().process;
    });
}

/// 0 if no file states it.
int worldSizeOf(const std::vector<Import>& files)
{
    const Import& largest =
        *std::ranges::max_element(files, {}, [](const Import& file) { return file.trace.worldSize; });
    for (const Import& file : files) {
        if (file.trace.worldSize != 0 && file.trace.worldSize != largest.trace.worldSize)
            throw InputError(QString("%1 is from a job of %2, and %3 is from a job of %4.")
                                 .arg(nameOf(largest), formatCount(largest.trace.worldSize, "rank", "ranks"),
                                      nameOf(file), formatCount(file.trace.worldSize, "rank", "ranks")),
                             notOneJob);
    }
    return largest.trace.worldSize;
}

bool haveOtherGpus(const Trace& one, const Trace& other)
{
    return !one.gpus.isEmpty() && !other.gpus.isEmpty() && one.gpus.front().name != other.gpus.front().name;
}

/// As the files state them, or else in their order.
std::vector<int> rankNumbers(const std::vector<Import>& files)
{
    const bool areStated =
        std::ranges::all_of(files, [](const Import& file) { return statedRank(file).has_value(); });
    std::vector<int> numbers;
    for (const Import& file : files) {
        const int number = areStated ? statedRank(file).value_or(0) : static_cast<int>(numbers.size());
        for (std::size_t other = 0; other < numbers.size(); ++other) {
            if (numbers[other] == number || files[other].input.path == file.input.path)
                throw InputError(
                    QString("%1 and %2 are both of rank %3.")
                        .arg(nameOf(files[other]), nameOf(file), QString::number(numbers[other])),
                    notOneJob);
        }
        numbers.push_back(number);
    }
    return numbers;
}

/// Ranks run at the same time. If their files say otherwise, their machines' clocks differ.
void alignClocks(std::vector<Import>& files, const JobContext& context)
{
    const auto& last =
        *std::ranges::max_element(files, {}, [](const Import& file) { return file.trace.originNs; });
    const auto early = std::ranges::find_if(files, [&](const Import& file) {
        return file.trace.originNs + file.trace.durationNs < last.trace.originNs;
    });
    if (early == files.end())
        return;
    if (!statedRank(*early) || !statedRank(last) || haveOtherGpus(early->trace, last.trace))
        throw InputError(QString("%1 ends before %2 begins.").arg(nameOf(*early), nameOf(last)), notOneJob);
    context.notify({true, "The ranks' times do not overlap, so each is drawn from the same start. If the "
                          "files are from different runs, use 'warpbench compare'."});
    for (Import& file : files)
        file.trace.originNs = 0;
}

class Merger {
public:
    void add(const Trace& trace, std::optional<int> rank)
    {
        std::vector<std::uint32_t> processes;
        for (Process process : trace.processes) {
            process.rank = rank ? rank : process.rank;
            processes.push_back(m_builder.addProcess(process));
        }
        const std::vector<std::uint32_t> actions = addActions(trace);
        const std::map<std::uint32_t, std::uint32_t> gpus = addGpus(trace);
        std::unordered_map<std::uint32_t, std::uint32_t> correlations{{0, 0}};
        for (const Row& row : trace.rows) {
            Lane lane = trace.lanes[row.lane];
            lane.process = processes[lane.process];
            if (lane.type == Lane::Type::Stream)
                lane.gpu = gpus.at(lane.gpu);
            else
                m_builder.nameThread(lane.process, lane.id, lane.threadName);
            for (Event event : trace.eventsIn(row)) {
                const auto [correlation, isNew] =
                    correlations.try_emplace(event.correlation, m_lastCorrelation + 1);
                m_lastCorrelation += isNew ? 1 : 0;
                event.startNs += trace.originNs;
                event.action = actions[event.action];
                event.correlation = correlation->second;
                event.arguments = m_builder.text(trace.texts[event.arguments]);
                m_builder.add(lane, event);
            }
        }
        std::int64_t heldBytes = 0;
        for (const MemoryChange& change : trace.memory)
            m_builder.setMemoryHeld(processes.front(), trace.originNs + change.timeNs, 0,
                                    heldBytes += change.bytes);
        m_builder.addDropped(trace.dropped);
    }

    Trace finish() && { return std::move(m_builder).finish(); }

private:
    std::vector<std::uint32_t> addActions(const Trace& trace)
    {
        std::vector<std::uint32_t> numbers;
        for (Action action : trace.actions) {
            action.name = m_builder.text(trace.texts[action.name]);
            numbers.push_back(m_builder.action(action));
        }
        return numbers;
    }

    /// Every machine has a GPU 0. One whose number is taken gets the next that is free.
    std::map<std::uint32_t, std::uint32_t> addGpus(const Trace& trace)
    {
        std::map<std::uint32_t, std::uint32_t> numbers;
        for (const Lane& lane : trace.lanes) {
            if (lane.type != Lane::Type::Stream || numbers.contains(lane.gpu))
                continue;
            std::uint32_t& number = numbers[lane.gpu] = lane.gpu;
            while (!m_gpuNumbers.insert(number).second)
                ++number;
        }
        for (Gpu gpu : trace.gpus) {
            if (const auto number = numbers.find(gpu.index); number != numbers.end()) {
                gpu.index = number->second;
                m_builder.addGpu(gpu);
            }
        }
        return numbers;
    }

    TraceBuilder m_builder{TraceBuilder::Correlations::Shared};
    std::set<std::uint32_t> m_gpuNumbers;
    std::uint32_t m_lastCorrelation = 0;
};

Trace mergeRanks(std::vector<Import>& ranks, const JobContext& context)
{
    const int worldSize = worldSizeOf(ranks);
    const std::vector<int> numbers = rankNumbers(ranks);
    alignClocks(ranks, context);
    std::multimap<int, Trace*> inOrder;
    for (std::size_t index = 0; index < ranks.size(); ++index)
        inOrder.emplace(numbers[index], &ranks[index].trace);
    const bool areNodes = std::ranges::any_of(ranks, hasSeveralRanks);
    Merger merger;
    bool isCutOff = false;
    for (const auto& [number, trace] : inOrder) {
        throwIfStopped(context.stop);
        isCutOff = isCutOff || trace->isCutOff;
        merger.add(std::exchange(*trace, {}), areNodes ? std::nullopt : std::optional(number));
    }
    Trace merged = std::move(merger).finish();
    merged.worldSize = worldSize;
    merged.isCutOff = isCutOff;
    return merged;
}

} // namespace

JobImport importJob(const QStringList& paths, const JobContext& context)
{
    const QStringList files = traceFilesIn(paths);
    JobImport job;
    std::vector<Import> ranks;
    for (const QString& file : files) {
        JobContext ofFile = context;
        if (files.size() > 1)
            ofFile.notify = [&](const Notice& notice) {
                context.notify({notice.isWarning, QFileInfo(file).fileName() + ": " + notice.text});
            };
        job.inputs << ranks.emplace_back(importTrace(file, ofFile)).input;
    }
    job.source = ranks.front().source;
    job.trace = ranks.size() == 1 ? std::move(ranks.front().trace) : mergeRanks(ranks, context);
    return job;
}

} // namespace warpbench::trace
