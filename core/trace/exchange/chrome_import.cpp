#include "core/base/channel.h"
#include "core/base/json.h"
#include "core/base/stage_group.h"
#include "core/base/units.h"
#include "core/input/text_source.h"
#include "core/trace/exchange/chrome_reader.h"
#include "core/trace/exchange/foreign_formats.h"
#include "core/trace/exchange/import.h"
#include "core/trace/exchange/json_splitter.h"

namespace warpbench::trace {
namespace {

struct Batch {
    std::string events;
    double share; ///< Of the file, up to its end. All of a pipe is what has come.
};

/// A program may add members of its own, and Python writes NaN in them, which JSON does not allow. So only
/// those that matter are parsed.
QJsonObject readMetadata(const QString& name, const JsonSplitter& splitter, const JobContext& context)
{
    constexpr auto keys = std::to_array<std::string_view>(
        {"deviceProperties", "distributedInfo", "baseTimeNanoseconds", "dropped", "cut_off"});
    const QByteArray text = splitter.rest().trimmed() + (splitter.isInEvents() ? "]}" : "");
    QJsonObject metadata;
    if (text.startsWith('['))
        return metadata;
    bool areValid = true;
    const bool isWhole =
        findMembers(text.toStdString(), keys, [&](std::string_view key, std::string_view value) {
            if (const auto member = parseObject(R"({"value":)" + QByteArrayView(value).toByteArray() + '}'))
                metadata[toQString(key)] = member->value("value");
            else
                areValid = false;
        });
    if (!isWhole || !areValid)
        context.notify({true, QString("%1 is not valid JSON outside its events, so its rank, its clock or "
                                      "its GPUs' properties may be missing.")
                                  .arg(name)});
    return metadata;
}

void readGpus(const QJsonValue& rest, TraceBuilder& builder)
{
    for (const QJsonValue gpu : rest["deviceProperties"].toArray()) {
        const auto number = [&](const char* key) { return decode<std::uint32_t>(gpu[key]); };
        builder.addGpu({number("id"), gpu["name"].toString(), number("numSms"),
                        number("maxThreadsPerMultiprocessor") / 32, number("maxBlocksPerMultiprocessor"),
                        number("regsPerMultiprocessor"), number("sharedMemPerMultiprocessor")});
    }
    builder.addDropped(decode<std::uint32_t>(rest["dropped"]));
}

/// Its clock and its rank, by which other files of the job are matched with it.
void placeInJob(const QJsonValue& rest, Trace& trace)
{
    trace.originNs += std::clamp<std::int64_t>(rest["baseTimeNanoseconds"].toInteger(), 0, farthestNs);
    trace.worldSize = std::max(0, rest["distributedInfo"]["world_size"].toInt());
    for (Process& process : trace.processes) {
        if (!process.rank)
            process.rank = decode<std::optional<int>>(rest["distributedInfo"]["rank"]);
    }
}

void reportMendedNames(std::uint64_t count, const JobContext& context)
{
    if (count > 0)
        context.notify(
            {true, formatCount(count, "event has", "events have") +
                       " quotes in the name that JSON does not allow. They were read as apostrophes."});
}

Error whyNoTrace(const TextSource& source, const JsonSplitter& splitter, bool isPipe)
{
    if (source.storedBytesRead() == 0)
        return {ErrorCode::BadInput, QString("%1 is empty.").arg(source.name())};
    if (splitter.hasFoundEvents() && splitter.rest().contains("traceEvents"))
        return {ErrorCode::BadInput, QString("%1 has no events.").arg(source.name())};
    return {ErrorCode::BadInput,
            QString("%1 is not a trace that Warpbench can read%2.")
                .arg(source.name(), splitter.isLost() ? ": it does not begin as JSON does" : ""),
            isPipe ? "Only Chrome JSON can come through a pipe."
                   : "It reads its own traces, Chrome JSON such as PyTorch's, and the databases of Nsight "
                     "Systems and nvprof."};
}

void refuseRocprof(const QString& name, const JsonSplitter& splitter, const ChromeReader& reader)
{
    if (splitter.rest().startsWith(R"({"rocprofiler-sdk-tool")") || reader.isOfRocprof())
        throw rocprofRefusal(name);
}

void reportCutOff(const QString& name, const ChromeReader& reader, const JobContext& context)
{
    if (reader.wholeCount() == 0)
        throw InputError(QString("%1 is cut off before its first whole event.").arg(name),
                         "Copy it again, or record it again.");
    context.notify({true, QString("%1 is cut off. Its first %2 were read.")
                              .arg(name, formatCount(reader.count(), "event", "events"))});
}

void reportWhatIsMissing(const QString& name, bool wasCutOff, std::uint64_t dropped,
                         const JobContext& context)
{
    if (wasCutOff)
        context.notify({true, QString("%1 was exported from a trace that was cut off.").arg(name)});
    if (dropped > 0)
        context.notify({true, formatCount(dropped, "event is", "events are") +
                                  " missing, because the file gives no start time or no end time."});
}

} // namespace

Import importChromeJson(const QString& path, const JobContext& context, std::uint64_t mostEvents)
{
    constexpr unsigned batchBytes = 1 << 20;
    const std::optional<InputSize> size = inspectInput(path);
    StageGroup stages(context.stop);
    TextSource source(path, context.keepBlock != nullptr, stages.stopToken());
    source.bytes().acceptCutOff();
    source.bytes().setLimit(maxImportBytes);
    JsonSplitter splitter;
    TraceBuilder builder(TraceBuilder::Correlations::Shared);
    ChromeReader reader(builder);
    const EventLimit limit{source.name(), mostEvents};
    Channel<Batch> batches(4, stages.stopToken());

    const auto split = [&] {
        while (!splitter.isLost() && source.read(splitter.buffer(), batchBytes)) {
            const double share =
                size ? static_cast<double>(source.storedBytesRead()) / static_cast<double>(size->storedBytes)
                     : 1;
            if (size)
                context.progress({"Read the trace", share});
            if (std::string events = splitter.takeEvents(); !events.empty())
                batches.push({std::move(events), share});
        }
        batches.close();
    };
    const auto parse = [&] {
        while (std::optional<Batch> batch = batches.pop()) {
            if (const auto damage = parseChromeEvents(std::move(batch->events),
                                                      [&](const ChromeEvent& event) { reader.read(event); }))
                throw InputError(QString("%1 is damaged soon after its event %2.")
                                     .arg(source.name(), formatCount(reader.count())),
                                 QString::fromStdString(*damage));
            limit.require(reader.keptCount(), batch->share);
        }
    };
    stages.run({split, parse});
    refuseRocprof(source.name(), splitter, reader);
    if (!reader.hasSeenPhase() && !splitter.isInEvents())
        throw whyNoTrace(source, splitter, !size);
    if (splitter.isLost())
        throw InputError(
            QString("%1 has something other than a trace after its event %2, or an event of over %3.")
                .arg(source.name(), formatCount(reader.count()), formatBytes(JsonSplitter::maxPartBytes)));

    const bool isCutOff = splitter.isInEvents() || source.bytes().isCutOff();
    if (isCutOff)
        reportCutOff(source.name(), reader, context);
    reader.finish();
    if (reader.hasMisreadGpu())
        throw InputError(QString("%1 names its GPUs only after their events.").arg(source.name()),
                         "Open the timeline as JAX or TensorFlow wrote it.");
    reportMendedNames(splitter.mendedNameCount(), context);
    const QJsonValue rest = readMetadata(source.name(), splitter, context);
    readGpus(rest, builder);
    Trace trace = std::move(builder).finish();
    placeInJob(rest, trace);
    trace.isCutOff = isCutOff || rest["cut_off"].toBool();
    reportWhatIsMissing(source.name(), rest["cut_off"].toBool(), trace.dropped, context);
    return {std::move(trace), source.describe(), "Chrome JSON"};
}

} // namespace warpbench::trace
