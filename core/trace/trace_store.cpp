#include "core/trace/trace_store.h"

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/parallel.h"
#include "core/project/block_codec.h"
#include "core/project/project.h"

#include <bit>
#include <cstring>

namespace warpbench::trace {
namespace {

constexpr std::size_t recordsInGroup = 1 << 16;
constexpr std::size_t maxRecords = 2 * maxEvents + 1;
constexpr std::size_t textBytesInBlock = 1 << 24;

template <typename Record>
constexpr std::size_t wordsIn = sizeof(Record) / 4;

static_assert(std::endian::native == std::endian::little && wordsIn<Event> == 8 && wordsIn<Action> == 14 &&
              wordsIn<MemoryChange> == 4 && wordsIn<Row> == 3);

/// A group of records becomes one column block for each of their 32-bit words.
template <typename Record>
void keepRecords(const QString& series, std::span<const Record> records, const JobContext& context)
{
    static_assert(std::has_unique_object_representations_v<Record>);
    constexpr std::size_t words = wordsIn<Record>;
    std::vector<QByteArray> blocks((records.size() + recordsInGroup - 1) / recordsInGroup * words);
    parallelChunks(records.size(), recordsInGroup, context.stop, [&](std::size_t begin, std::size_t end) {
        std::vector<std::uint32_t> column(end - begin);
        for (std::size_t word = 0; word < words; ++word) {
            for (std::size_t row = begin; row < end; ++row)
                std::memcpy(&column[row - begin], reinterpret_cast<const char*>(&records[row]) + 4 * word, 4);
            QByteArray& block = blocks[begin / recordsInGroup * words + word] = encodeColumn(column);
            block.squeeze();
        }
    });
    for (const QByteArray& block : blocks)
        context.keepBlock(series, block);
}

template <typename Records>
void loadRecords(const QList<QByteArray>& list, Records& records, const std::stop_token& stop)
{
    constexpr std::size_t words = wordsIn<typename Records::value_type>;
    const std::span blocks(list);
    if (blocks.empty())
        return;
    const std::size_t inLastGroup = columnSize(blocks.back());
    const std::size_t count = (blocks.size() / words - 1) * recordsInGroup + inLastGroup;
    requireIntact(blocks.size() % words == 0 && inLastGroup <= recordsInGroup && count <= maxRecords);
    records.resize(count);
    parallelChunks(count, recordsInGroup, stop, [&](std::size_t begin, std::size_t end) {
        for (std::size_t word = 0; word < words; ++word) {
            const std::vector<std::uint32_t> column =
                decodeColumn(blocks[begin / recordsInGroup * words + word]);
            requireIntact(column.size() == end - begin);
            for (std::size_t row = begin; row < end; ++row)
                std::memcpy(reinterpret_cast<char*>(&records[row]) + 4 * word, &column[row - begin], 4);
        }
    });
}

void keepTexts(const Texts& texts, const JobContext& context)
{
    std::vector<std::uint32_t> lengths(texts.size());
    for (std::uint32_t id = 0; id < lengths.size(); ++id)
        lengths[id] = static_cast<std::uint32_t>(texts[id].size());
    keepRecords<std::uint32_t>("text.length", lengths, context);
    for (std::size_t done = 0; done < texts.bytes.size(); done += textBytesInBlock)
        context.keepBlock("text", encodeBytes(std::string_view(texts.bytes).substr(done, textBytesInBlock)));
}

Texts loadTexts(const Project& project, qint64 runId, const std::stop_token& stop)
{
    std::vector<std::uint32_t> lengths;
    loadRecords(project.blocksToLoad(runId, "text.length"), lengths, stop);
    Texts texts{{}, {0}};
    for (const std::uint32_t length : lengths)
        texts.offsets.push_back(texts.offsets.back() + length);
    const QList<QByteArray> blocks = project.blocksToLoad(runId, "text");
    requireIntact(!lengths.empty() &&
                  texts.offsets.back() <= static_cast<std::size_t>(blocks.size()) * textBytesInBlock);
    texts.bytes.reserve(texts.offsets.back());
    for (const QByteArray& block : blocks) {
        throwIfStopped(stop);
        const QByteArray bytes = decodeBytes(block);
        texts.bytes.append(bytes.begin(), bytes.end());
    }
    requireIntact(texts.bytes.size() == texts.offsets.back());
    return texts;
}

QJsonObject layoutOf(const Trace& trace)
{
    QJsonArray lanes;
    for (const Lane& lane : trace.lanes)
        lanes << QJsonArray{static_cast<int>(lane.type), qint64{lane.process}, qint64{lane.gpu},
                            qint64{lane.id}, lane.threadName};
    return {{"lanes", lanes},
            {"processes", encode(trace.processes)},
            {"gpus", encode(trace.gpus)},
            {"duration_ns", qint64{trace.durationNs}},
            {"dropped", static_cast<qint64>(trace.dropped)},
            {"unfreed_bytes", qint64{trace.unfreedBytes}},
            {"unfreed_count", qint64{trace.unfreedCount}},
            {"world_size", trace.worldSize},
            {"complete", trace.isComplete},
            {"cut_off", trace.isCutOff}};
}

void readLayout(const QJsonValue& layout, Trace& trace)
{
    const auto word = [](const QJsonValue& value) { return static_cast<std::uint32_t>(value.toInteger()); };
    trace.processes = decode<QList<Process>>(layout["processes"]);
    trace.gpus = decode<QList<Gpu>>(layout["gpus"]);
    for (const QJsonValue lane : layout["lanes"].toArray()) {
        requireIntact(word(lane[0]) <= static_cast<int>(Lane::Type::Calls) &&
                      word(lane[1]) < trace.processes.size());
        trace.lanes.push_back({static_cast<Lane::Type>(lane[0].toInt()), word(lane[1]), word(lane[2]),
                               lane[3].toInteger(), lane[4].toString()});
    }
    trace.durationNs = layout["duration_ns"].toInteger(-1);
    trace.dropped = static_cast<std::uint64_t>(layout["dropped"].toInteger());
    trace.unfreedBytes = layout["unfreed_bytes"].toInteger();
    trace.unfreedCount = layout["unfreed_count"].toInteger();
    trace.worldSize = std::max(0, layout["world_size"].toInt());
    trace.isComplete = layout["complete"].toBool();
    trace.isCutOff = layout["cut_off"].toBool();
}

bool isSound(const Trace& trace, const Row& row)
{
    std::int64_t lastStartNs = 0;
    return std::all_of(&trace.events[row.begin], trace.events.data() + row.end, [&](const Event& event) {
        return std::exchange(lastStartNs, event.startNs) <= event.startNs && event.durationNs >= 0 &&
               event.durationNs <= trace.durationNs - event.startNs && event.action < trace.actions.size() &&
               event.arguments < trace.texts.size() && event.status <= Status::Unfinished;
    });
}

/// Everything that is later used as an index, searched by halves, or added up.
bool isSound(const Trace& trace)
{
    const auto isKnown = [&](const Action& action) {
        return action.kind <= Kind::Range && action.role <= Role::PythonFrame &&
               action.name < trace.texts.size();
    };
    if (trace.durationNs < 0 || trace.durationNs > farthestNs || !std::ranges::all_of(trace.actions, isKnown))
        return false;
    Row last;
    for (const Row& row : trace.rows) {
        if (row.begin != last.end || row.begin >= row.end || row.end > trace.events.size() ||
            row.lane < last.lane || row.lane >= trace.lanes.size() || !isSound(trace, row))
            return false;
        last = row;
    }
    MemoryChange total{0, 0};
    for (const MemoryChange& change : trace.memory) {
        if (change.timeNs < total.timeNs || change.timeNs > trace.durationNs || change.bytes < -total.bytes ||
            change.bytes > 2 * farthestNs - total.bytes)
            return false;
        total = {change.timeNs, total.bytes + change.bytes};
    }
    return last.end == trace.events.size();
}

} // namespace

void keepTrace(const Trace& trace, const JobContext& context)
{
    if (!context.keepBlock)
        return;
    if (std::max(trace.texts.size(), trace.memory.size()) > maxRecords || !isSound(trace))
        throw InputError("The trace cannot be saved: its times or its sizes are past the limits.");
    context.keepBlock("layout", encodeBytes(storedText(layoutOf(trace))));
    keepTexts(trace.texts, context);
    keepRecords<Action>("action", trace.actions, context);
    keepRecords<Row>("row", trace.rows, context);
    keepRecords<Event>("event", trace.events, context);
    keepRecords<MemoryChange>("memory", trace.memory, context);
}

Trace loadTrace(const Project& project, qint64 runId, const std::stop_token& stop)
{
    Trace trace;
    readLayout(parseObject(decodeBytes(project.blocks(runId, "layout").value(0))).value_or(QJsonObject()),
               trace);
    trace.texts = loadTexts(project, runId, stop);
    loadRecords(project.blocksToLoad(runId, "action"), trace.actions, stop);
    loadRecords(project.blocksToLoad(runId, "row"), trace.rows, stop);
    loadRecords(project.blocksToLoad(runId, "event"), trace.events, stop);
    loadRecords(project.blocksToLoad(runId, "memory"), trace.memory, stop);
    requireIntact(isSound(trace));
    trace.maskSecrets();
    return trace;
}

} // namespace warpbench::trace
