#include "core/base/channel.h"
#include "core/base/json.h"
#include "core/base/stage_group.h"
#include "core/base/units.h"
#include "core/input/text_source.h"
#include "core/trace/exchange/chrome_event.h"
#include "core/trace/exchange/export.h"
#include "core/trace/exchange/import.h"
#include "core/trace/exchange/json_splitter.h"
#include "core/trace/trace_builder.h"

namespace warpbench::trace {
namespace {

/// Nothing for what only repeats other events or describes the profiler. The capitalised ones are PyTorch
/// 1's.
std::optional<Kind> kindOf(std::string_view category)
{
    static const std::unordered_map<std::string_view, std::optional<Kind>> kinds{
        {"cuda_runtime", Kind::RuntimeCall},
        {"Runtime", Kind::RuntimeCall},
        {"cuda_driver", Kind::DriverCall},
        {"cuda_sync", std::nullopt},
        {"kernel", Kind::Kernel},
        {"Kernel", Kind::Kernel},
        {"gpu_memcpy", Kind::Copy},
        {"Memcpy", Kind::Copy},
        {"gpu_memset", Kind::Memset},
        {"Memset", Kind::Memset},
        {"Trace", std::nullopt},
        {"gpu_user_annotation", std::nullopt},
        {"overhead", std::nullopt}};
    const auto found = kinds.find(category);
    return found == kinds.end() ? Kind::Range : found->second;
}

std::uint32_t word(std::int64_t number)
{
    return static_cast<std::uint32_t>(std::max<std::int64_t>(0, number));
}

class EventReader {
public:
    explicit EventReader(TraceBuilder& builder) : m_builder(builder) {}

    std::uint64_t count() const { return m_count; }
    std::uint64_t keptCount() const { return m_keptCount; }
    std::uint64_t wholeCount() const { return m_wholeCount; }
    bool hasSeenPhase() const { return m_hasSeenPhase; }

    void read(const ChromeEvent& event)
    {
        ++m_count;
        m_hasSeenPhase = m_hasSeenPhase || !event.phase.empty();
        const bool isInstant = event.phase == "i" || event.phase == "I";
        if (event.phase == "M")
            m_names[{numberOf(event.process),
                     event.name == "thread_name" ? numberOf(event.thread) : noThread}]
                   [std::string(event.name)] = toQString(event.givenName);
        else if (event.phase == "X" && event.timeNs && event.durationNs)
            addSpan(event, *event.timeNs, *event.durationNs);
        else if (event.phase == "X" || !event.timeNs)
            m_builder.addDropped(event.phase == "X" ? 1 : 0);
        else if (event.phase == "B" || event.phase == "E")
            addEdge(event, *event.timeNs);
        else if (isInstant && event.name == "[memory]")
            addTorchAllocation(event, *event.timeNs);
        else if (event.phase == "C" && event.name == memoryCounterName)
            addAllocation(*event.timeNs, 0, event.bytes);
        else if (isInstant && event.process.number > 0)
            addSpan(event, *event.timeNs, 0);
    }

    /// Only processes that have events get a name, since PyTorch also lists each GPU as one.
    void finish()
    {
        for (const auto& [key, stack] : m_open)
            m_builder.addDropped(stack.size());
        for (auto& [key, names] : m_names) {
            if (!m_hosts.contains(key.first))
                continue;
            const std::uint32_t process = m_builder.process(key.first);
            if (key.second == noThread)
                m_builder.processAt(process).name = names["process_name"];
            else
                m_builder.nameThread(process, key.second, withoutNumber(names["thread_name"], key.second));
        }
    }

private:
    static constexpr std::int64_t noThread = std::numeric_limits<std::int64_t>::min();
    using Thread = std::pair<std::int64_t, std::int64_t>;

    /// PyTorch calls a thread "thread 4711 (python)".
    static QString withoutNumber(const QString& name, std::int64_t thread)
    {
        const QString prefix = QString("thread %1 (").arg(thread);
        return name.startsWith(prefix) ? name.mid(prefix.size()).chopped(name.endsWith(')') ? 1 : 0) : name;
    }

    /// Names get negative numbers.
    std::int64_t numberOf(const ChromeEvent::Id& id)
    {
        return id.name.empty()
                   ? id.number
                   : m_numbers.try_emplace(std::string(id.name), -std::ssize(m_numbers) - 2).first->second;
    }

    Lane laneOf(const ChromeEvent& event, Kind kind)
    {
        if (!isCall(kind) && kind != Kind::Range)
            return {Lane::Type::Stream, m_builder.process(event.owner),
                    word(event.device >= 0 ? event.device : event.process.number),
                    event.stream >= 0 ? event.stream : numberOf(event.thread)};
        const Thread thread{numberOf(event.process), numberOf(event.thread)};
        m_hosts.insert(thread.first);
        if (!event.thread.name.empty())
            m_names[thread].try_emplace("thread_name", toQString(event.thread.name));
        return {isCall(kind) ? Lane::Type::Calls : Lane::Type::Ranges, m_builder.process(thread.first), 0,
                thread.second};
    }

    Event eventOf(const ChromeEvent& event, Kind kind, std::int64_t startNs)
    {
        ++m_keptCount;
        Action action{kind, m_builder.text(event.name)};
        if (kind != Kind::Range)
            action = {kind,
                      action.name,
                      static_cast<std::uint64_t>(std::max<std::int64_t>(0, event.bytes)),
                      event.grid,
                      event.block,
                      word(event.registers),
                      word(event.sharedBytes),
                      word(event.localBytes),
                      event.graph != 0 ? 1U : 0U};
        return {startNs,
                0,
                m_builder.action(action),
                kind == Kind::Range ? 0 : word(event.correlation),
                !event.arguments.empty() ? m_builder.text(event.arguments) : 0,
                static_cast<std::uint16_t>(isCall(kind) ? event.result : 0),
                event.isUnfinished != 0 ? Status::Unfinished : Status::Done};
    }

    void addSpan(const ChromeEvent& event, std::int64_t startNs, std::int64_t durationNs)
    {
        if (const std::optional<Kind> kind = kindOf(event.category)) {
            Event span = eventOf(event, *kind, startNs);
            span.durationNs = durationNs;
            m_builder.add(laneOf(event, *kind), span);
            ++m_wholeCount;
        }
    }

    void addEdge(const ChromeEvent& event, std::int64_t timeNs)
    {
        auto& stack = m_open[{numberOf(event.process), numberOf(event.thread)}];
        if (event.phase == "B") {
            const Kind kind = kindOf(event.category).value_or(Kind::Range);
            stack.emplace_back(laneOf(event, kind), eventOf(event, kind, timeNs));
        } else if (!stack.empty()) {
            auto& [lane, span] = stack.back();
            span.durationNs = timeNs - span.startNs;
            m_builder.add(lane, span);
            ++m_wholeCount;
            stack.pop_back();
        }
    }

    void addTorchAllocation(const ChromeEvent& event, std::int64_t timeNs)
    {
        constexpr std::int64_t cudaDevice = 1;
        if (event.deviceType == cudaDevice)
            addAllocation(timeNs, event.address, event.bytes);
    }

    /// A negative size is a release.
    void addAllocation(std::int64_t timeNs, std::int64_t address, std::int64_t bytes)
    {
        ++m_keptCount;
        m_builder.addAllocation(m_builder.process(0), timeNs, static_cast<std::uint64_t>(address),
                                static_cast<std::uint64_t>(std::max<std::int64_t>(0, bytes)), bytes < 0);
    }

    TraceBuilder& m_builder;
    std::uint64_t m_count = 0;
    std::uint64_t m_keptCount = 0;
    std::uint64_t m_wholeCount = 0; ///< Those that have a start and an end.
    bool m_hasSeenPhase = false;
    std::map<std::string, std::int64_t> m_numbers;
    std::unordered_set<std::int64_t> m_hosts;
    std::map<Thread, std::map<std::string, QString>> m_names; ///< By the kind of metadata.
    std::map<Thread, std::vector<std::pair<Lane, Event>>> m_open;
};

struct Batch {
    std::string events;
    double share; ///< Of the file, up to its end. All of a pipe is what has come.
};

void readGpus(const QJsonValue& rest, TraceBuilder& builder)
{
    for (const QJsonValue gpu : rest["deviceProperties"].toArray()) {
        const auto number = [&](const char* key) { return word(gpu[key].toInteger()); };
        builder.addGpu({number("id"), gpu["name"].toString(), number("numSms"),
                        number("maxThreadsPerMultiprocessor") / 32, number("maxBlocksPerMultiprocessor"),
                        number("regsPerMultiprocessor"), number("sharedMemPerMultiprocessor")});
    }
    builder.addDropped(word(rest["dropped"].toInteger()));
}

Error whyNoTrace(const TextSource& source, const JsonSplitter& splitter, bool isPipe)
{
    if (source.storedBytesRead() == 0)
        return {ErrorCode::BadInput, QString("%1 is empty.").arg(source.name())};
    if (splitter.hasFoundEvents() && splitter.rest().contains("traceEvents"))
        return {ErrorCode::BadInput, QString("%1 has no events.").arg(source.name())};
    return {
        ErrorCode::BadInput,
        QString("%1 is not a trace that Warpbench can read%2.")
            .arg(source.name(), splitter.isLost() ? ": it does not begin as JSON does" : ""),
        isPipe
            ? "Only Chrome JSON can come through a pipe."
            : "It reads its own traces, Chrome JSON such as PyTorch's, and Nsight Systems' SQLite exports."};
}

void reportCutOff(const QString& name, const EventReader& reader, const JobContext& context)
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
                                  " missing, for want of a time or an end."});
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
    EventReader reader(builder);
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
    const QJsonValue rest =
        parseObject(splitter.rest() + (splitter.isInEvents() ? "]}" : "")).value_or(QJsonObject());
    readGpus(rest, builder);
    Trace trace = std::move(builder).finish();
    trace.isCutOff = isCutOff || rest["cut_off"].toBool();
    reportWhatIsMissing(source.name(), rest["cut_off"].toBool(), trace.dropped, context);
    return {std::move(trace), source.describe(), "Chrome JSON"};
}

} // namespace warpbench::trace
