// Writes what PyTorch's profiler does, so that the tools made for its traces read these too.

#include "core/trace/attributes.h"
#include "core/trace/exchange/export.h"
#include "core/trace/exchange/export_writer.h"
#include "core/trace/selection.h"
#include "core/trace/wording.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <map>
#include <set>

namespace warpbench::trace {
namespace {

/// Beyond any real process or thread id.
constexpr std::int64_t firstMadeUpId = 1'000'000'000;

std::string jsonString(std::string_view text)
{
    const auto isPlain = [](char letter) {
        return letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    };
    if (std::ranges::all_of(text, isPlain))
        return '"' + std::string(text) + '"';
    return QJsonDocument(QJsonArray{toQString(text)})
        .toJson(QJsonDocument::Compact)
        .mid(1)
        .chopped(1)
        .toStdString();
}

std::string microseconds(std::int64_t timeNs)
{
    return std::to_string(timeNs / 1000) + '.' + std::to_string(1000 + timeNs % 1000).substr(1);
}

const char* categoryOf(const Action& action)
{
    if (action.role == Role::Operator || action.role == Role::PythonFrame)
        return action.role == Role::Operator ? "cpu_op" : "python_function";
    return std::array{"cuda_runtime", "cuda_driver", "kernel", "gpu_memcpy", "gpu_memset", "user_annotation"}
        .at(static_cast<std::size_t>(action.kind));
}

class ChromeWriter {
public:
    ChromeWriter(const Trace& trace, Span span, ExportWriter& out) : m_trace(trace), m_span(span), m_out(out)
    {
    }

    void write()
    {
        writeHead();
        std::ranges::set_intersection(correlationsIn(Lane::Type::Calls), correlationsIn(Lane::Type::Stream),
                                      std::back_inserter(m_launches));
        for (const EventIndex event : inTimeOrder(m_trace, m_span, {}))
            writeEvent(m_trace.events[event], m_trace.laneOf(event));
        writeMemory();
        m_out << "\n]}\n";
    }

private:
    /// Viewers need the events of one track to nest. One that does not goes to a further track of its lane.
    struct Track {
        std::int64_t process;
        std::int64_t thread;
        std::vector<std::int64_t> openEndsNs;
    };

    std::vector<std::uint32_t> correlationsIn(Lane::Type type) const
    {
        std::vector<std::uint32_t> correlations;
        for (const EventIndex event : inTimeOrder(m_trace, m_span, lanesOf(type)))
            correlations.push_back(m_trace.events[event].correlation);
        std::ranges::sort(correlations);
        return correlations;
    }

    void writeHead()
    {
        QJsonArray gpus;
        for (const Gpu& gpu : m_trace.gpus)
            gpus << QJsonObject{{"id", qint64{gpu.index}},
                                {"name", gpu.name},
                                {"numSms", qint64{gpu.multiprocessors}},
                                {"maxThreadsPerMultiprocessor", qint64{gpu.maxWarps} * 32},
                                {"maxBlocksPerMultiprocessor", qint64{gpu.maxBlocks}},
                                {"regsPerMultiprocessor", qint64{gpu.registers}},
                                {"sharedMemPerMultiprocessor", qint64{gpu.sharedBytes}}};
        m_out << traceExportStart << m_trace.dropped << (m_trace.isCutOff ? R"(,"cut_off":true)" : "");
        if (m_trace.worldSize > 0)
            m_out << R"(,"distributedInfo":{"world_size":)" << m_trace.worldSize << "}";
        m_out << R"(,"deviceProperties":)" << QJsonDocument(gpus).toJson(QJsonDocument::Compact).toStdString()
              << R"(,"traceEvents":[)";
    }

    ExportWriter& begin(const char* phase, std::int64_t process, std::int64_t thread)
    {
        return m_out << (std::exchange(m_isFirst, false) ? "\n" : ",\n") << R"({"ph":")" << phase
                     << R"(","pid":)" << process << R"(,"tid":)" << thread;
    }

    void writeName(const char* of, const Track& track, const QString& name)
    {
        if (name.isEmpty()) // Perfetto takes it for an error.
            return;
        begin("M", track.process, track.thread)
            << R"(,"name":")" << of << R"(_name","args":{"name":)" << jsonString(name.toStdString()) << "}}";
    }

    /// The ranks of a job may have the same id, on different machines.
    std::int64_t idOf(const Lane& lane) const
    {
        const Process& process = m_trace.processes[lane.process];
        const bool isTaken =
            std::ranges::find(m_trace.processes, process.id, &Process::id)->rank != process.rank;
        return isTaken ? firstMadeUpId / 2 + lane.process : process.id;
    }

    Track newTrack(const Lane& lane, bool isFirstOfLane)
    {
        const bool isStream = lane.type == Lane::Type::Stream;
        const Process& process = m_trace.processes[lane.process];
        Track track{isStream ? firstMadeUpId + lane.gpu : idOf(lane),
                    !isStream && isFirstOfLane && lane.id > 0 ? lane.id : m_nextThread++,
                    {}};
        if (m_namedProcesses.insert(track.process).second)
            writeName("process", track, isStream ? QString("GPU %1").arg(lane.gpu) : process.name);
        writeName("thread", track,
                  isStream ? (laneName(lane) + ' ' + laneOwner(m_trace, lane)).trimmed() : lane.threadName);
        return track;
    }

    const Track& trackFor(const Event& event, const Lane& lane)
    {
        const Lane::Type type = lane.type == Lane::Type::Ranges ? Lane::Type::Calls : lane.type;
        std::vector<Track>& tracks = m_tracks[{type, lane.process, lane.gpu, lane.id}];
        const auto track = std::ranges::find_if(tracks, [&](Track& candidate) {
            std::vector<std::int64_t>& open = candidate.openEndsNs;
            while (!open.empty() && open.back() <= event.startNs)
                open.pop_back();
            return open.empty() || open.back() >= event.endNs();
        });
        if (track == tracks.end() && tracks.size() == Row::maxInLane)
            return tracks.back();
        Track& chosen = track == tracks.end() ? tracks.emplace_back(newTrack(lane, tracks.empty())) : *track;
        chosen.openEndsNs.push_back(event.endNs());
        return chosen;
    }

    void writeEvent(const Event& event, const Lane& lane)
    {
        const Action& action = m_trace.actionOf(event);
        const Track& track = trackFor(event, lane);
        const std::string start = microseconds(event.startNs);
        begin("X", track.process, track.thread)
            << R"(,"cat":")" << categoryOf(action) << R"(","name":)" << jsonString(m_trace.nameOf(event))
            << R"(,"ts":)" << start << R"(,"dur":)" << microseconds(event.durationNs)
            << R"(,"args":{"correlation":)" << event.correlation;
        if (lane.type == Lane::Type::Stream)
            writeWork(action, lane);
        else
            writeOutcome(event);
        if (const std::optional<int> rank = m_trace.processes[lane.process].rank)
            m_out << R"(,"warpbench rank":)" << *rank;
        writeArguments(event.arguments);
        m_out << "}}";

        const bool isWork = lane.type == Lane::Type::Stream;
        if (event.correlation != 0 && std::ranges::binary_search(m_launches, event.correlation))
            begin(isWork ? "f" : "s", track.process, track.thread)
                << R"(,"cat":"ac2g","name":"ac2g","bp":"e","id":)" << event.correlation << R"(,"ts":)"
                << start << "}";
    }

    void writeOutcome(const Event& event)
    {
        if (event.result != 0)
            m_out << R"(,"result":)" << event.result << R"(,"error":)"
                  << jsonString(outcomeOf(m_trace, event).toStdString());
        if (event.status == Status::Unfinished)
            m_out << R"(,"unfinished":1)";
    }

    /// Attributes go back under the keys that they came with.
    void writeArguments(std::uint32_t text)
    {
        if (const QJsonObject attributes = attributesIn(m_trace.texts[text]); !attributes.isEmpty())
            m_out << ","
                  << QJsonDocument(attributes).toJson(QJsonDocument::Compact).mid(1).chopped(1).toStdString();
        else if (text != 0)
            m_out << R"(,"arguments":)" << jsonString(m_trace.texts[text]);
    }

    void writeWork(const Action& action, const Lane& lane)
    {
        m_out << R"(,"process":)" << idOf(lane);
        m_out << R"(,"device":)" << lane.gpu << R"(,"stream":)" << lane.id;
        if (action.role == Role::InGraph)
            m_out << R"(,"graph id":1)";
        if (action.kind != Kind::Kernel) {
            m_out << R"(,"bytes":)" << action.bytes;
            return;
        }
        for (const auto& [key, sizes] : {std::pair{"grid", action.grid}, {"block", action.block}})
            m_out << ",\"" << key << "\":[" << sizes[0] << "," << sizes[1] << "," << sizes[2] << "]";
        m_out << R"(,"registers per thread":)" << action.registers << R"(,"shared memory":)"
              << action.sharedBytes << R"(,"local memory":)" << action.localBytes;
    }

    void writeMemory()
    {
        std::int64_t totalBytes = 0;
        for (const MemoryChange& change : m_trace.memory) {
            totalBytes += change.bytes;
            if (change.timeNs >= m_span.beginNs && change.timeNs <= m_span.endNs)
                begin("C", firstMadeUpId, 0)
                    << R"(,"name":")" << memoryCounterName << R"(","ts":)" << microseconds(change.timeNs)
                    << R"(,"args":{"bytes":)" << totalBytes << "}}";
        }
    }

    const Trace& m_trace;
    Span m_span;
    ExportWriter& m_out;
    bool m_isFirst = true;
    std::int64_t m_nextThread = 2 * firstMadeUpId;
    std::vector<std::uint32_t> m_launches; ///< The correlations that have both a call and GPU work, in order.
    std::set<std::int64_t> m_namedProcesses;
    std::map<std::tuple<Lane::Type, std::uint32_t, std::uint32_t, std::int64_t>, std::vector<Track>> m_tracks;
};

} // namespace

void writeChromeJson(const Trace& trace, Span span, ExportWriter& out)
{
    ChromeWriter(trace, span, out).write();
}

} // namespace warpbench::trace
