#include "core/trace/describe.h"

#include "core/base/saturated.h"
#include "core/base/shell.h"
#include "core/base/units.h"
#include "core/trace/describe_steps.h"
#include "core/trace/settings.h"

namespace warpbench::trace {
namespace {

constexpr qsizetype maxRows = 10;

Group groupOf(Kind kind)
{
    if (isCall(kind))
        return Group::Calls;
    if (kind == Kind::Kernel || kind == Kind::Range)
        return kind == Kind::Kernel ? Group::Kernels : Group::Ranges;
    return Group::Transfers;
}

QStringList distinctNamesOf(const QList<Total>& totals)
{
    QStringList names;
    for (const Total& total : totals)
        names << total.name;
    return distinctNames(totals.value(0).kind, names);
}

QList<Topic> allTopics(const Summary& summary, const Breakdown& breakdown, const QList<Advice>& advice)
{
    QList<Topic> topics;
    if (summary.failed > 0)
        topics << Topic{
            "Failed calls",
            "The earliest first. A kernel's error comes from a later call, and from every call after that.",
            {},
            topicOf(failureTable(summary)).table};
    topics << topicsOf(breakdown) << totalTopics(summary);
    for (const Advice& piece : advice)
        topics << Topic{"Advice: " + piece.title + (piece.stakeNs > 0 ? " (" + stakeOf(piece) + ')' : ""),
                        piece.evidence + ' ' + piece.remedy};
    return topics;
}

QString partOf(const Settings& settings)
{
    const auto time = [](const char* word, double seconds) {
        return seconds > 0 ? word + formatNanoseconds(seconds * 1e9) : QString();
    };
    return joinedParts({"Only", time("after ", settings.delaySeconds), time("for ", settings.durationSeconds),
                        settings.heedsProfilerCalls ? "between cudaProfilerStart and cudaProfilerStop" : ""},
                       " ");
}

Section sourceOf(const Run& run)
{
    Section section{"Recording"};
    if (run.result.contains("source")) {
        for (const InputFile& input : run.inputs)
            section.facts << Fact{"File", input.path};
        section.facts << Fact{"Format", run.result["source"].toString()};
    }
    if (run.result.contains("exit_code")) {
        const Settings settings = Settings::fromJson(run.request.settings);
        section.facts << Fact{"Command", commandLine(settings.command)} << Fact{"Folder", settings.folder}
                      << Fact{"Exit code", QString::number(run.result["exit_code"].toInt())}
                      << Fact{"Arguments of calls", settings.recordsArguments ? "Recorded" : "Not recorded"};
        if (run.result["without_queries"].toBool())
            section.facts << Fact{"Left out", "Quick calls that only ask a question, unless they failed"};
        if (settings.recordsOnlyPart())
            section.facts << Fact{"Recorded", partOf(settings)};
        if (!settings.variables.isEmpty())
            section.facts << Fact{"Variables set", settings.variables.keys().join(", ")};
    }
    if (run.bulk.contains("world_size"))
        section.facts << Fact{"Ranks", QString("%1 of %2")
                                           .arg(formatCount(run.bulk["ranks"].toArray().size()),
                                                formatCount(run.bulk["world_size"].toInt()))};
    section.facts << Fact{"Lost records", formatCount(run.result["dropped"].toInteger())};
    for (const QJsonValue gpu : run.bulk["gpus"].toArray())
        section.facts << Fact{QString("GPU %1").arg(gpu["index"].toInteger()), gpu["name"].toString()};
    QList<Fact> here = environmentFacts(run);
    here.removeIf([&](const Fact& fact) { return fact.label == "System" && run.result.contains("source"); });
    section.facts << here;
    return section;
}

} // namespace

Description describe(const Run& run)
{
    const Summary summary = Summary::fromJson(run.result, run.bulk);
    Description description;
    description.title = run.name;
    description.subtitle = joinedParts({formatNanoseconds(static_cast<double>(summary.durationNs)),
                                        run.environment["gpu"].toString(),
                                        run.result["source"].toString(formatMoment(run.started))},
                                       " · ");
    description.notices = run.notices;
    if (const QString lack = lackOf(run); !lack.isEmpty())
        description.verdict = {Verdict::Tone::Open, "Only a part of the trace",
                               lack + " The figures cover only the part that was recorded."};
    description.figures = figuresOf(summary);
    description.topics =
        allTopics(summary, decode<Breakdown>(run.bulk), decode<QList<Advice>>(run.result["advice"]));
    description.sections << sourceOf(run) << librariesOf(run);
    return description;
}

QString lackOf(const Run& run)
{
    constexpr double mostLostShare = 0.01; // A profiler that is stopped leaves a few ranges open.
    double events = 0;
    for (const char* key : {"calls", "kernels", "copies", "memsets", "ranges"})
        events += run.result[key].toDouble();
    if (run.result["cut_off"].toBool())
        return "Its file was cut off.";
    if (run.result["stopped"].toBool() && !run.result["ended_in_time"].toBool())
        return "The program was stopped before its end.";
    if (run.result.contains("unrecorded_launches"))
        return "Its launches have no GPU records.";
    return run.result["dropped"].toDouble() > mostLostShare * events ? "Records were lost." : "";
}

QString ranksOf(const Run& run)
{
    const auto ranks = decode<QList<RankTotal>>(run.bulk["ranks"]);
    QStringList stretches;
    for (qsizetype index = 0; index < ranks.size(); ++index) {
        const QString number = QString::number(ranks[index].rank);
        if (index > 0 && ranks[index].rank == qint64{ranks[index - 1].rank} + 1)
            stretches.back() = stretches.back().section("–", 0, 0) + "–" + number;
        else
            stretches << number;
    }
    return stretches.join(", ");
}

Topic topicOf(Table table, const QString& ifCut)
{
    const qsizetype count = table.rows.size();
    table.rows = table.rows.mid(0, maxRows);
    for (Table::Row& row : table.rows)
        row.cells.front() = elided(row.cells.front(), maxNameLetters);
    return {table.title,
            count <= maxRows ? QString() : ifCut.arg(formatCount(maxRows), formatCount(count)),
            {},
            table};
}

QList<Topic> totalTopics(const Summary& summary)
{
    QList<Topic> topics;
    for (const Group group : allGroups) {
        if (const Table table = tableOf(summary, group); !table.rows.isEmpty())
            topics << topicOf(table);
    }
    return topics;
}

QList<Section> librariesOf(const Run& run)
{
    QMap<QStringList, QStringList> users;
    for (const QJsonValue process : run.bulk["processes"].toArray())
        users[process["libraries"].toVariant().toStringList()]
            << QString("%1 (%2)").arg(process["name"].toString(), QString::number(process["id"].toInteger()));
    users.remove({});
    QList<Section> sections;
    for (const auto& [paths, names] : users.asKeyValueRange()) {
        Section& section = sections.emplaceBack(
            "CUDA libraries loaded by " + names.front() +
                (names.size() > 1 ? QString(" and %1 more").arg(names.size() - 1) : QString()),
            QList<Fact>());
        for (const QString& path : paths)
            section.facts << Fact{path.section('/', -1), path.section('/', 0, -2)};
    }
    return sections;
}

QJsonObject toFullJson(const Run& run)
{
    QJsonObject json = run.toJson();
    for (const QJsonObject& part : {json.take("result").toObject(), run.bulk}) {
        for (const QString& key : part.keys())
            json[key] = part[key];
    }
    return json;
}

QList<Figure> figuresOf(const Summary& summary)
{
    const auto durationNs = static_cast<double>(summary.durationNs);
    const auto timeIn = [&](Group group) {
        double totalNs = 0;
        for (const Total& total : totalsOf(summary, group))
            totalNs += total.totalNs;
        return formatNanoseconds(totalNs) + " in all";
    };
    const QString busy =
        summary.gpuCount > 1
            ? QString("mean of %1 GPUs").arg(summary.gpuCount)
            : QString("%1 of %2").arg(formatNanoseconds(summary.busyNs), formatNanoseconds(durationNs));
    return {summary.unrecordedLaunches > 0 ? Figure{"GPU busy", "Unknown", "no GPU records"}
                                           : Figure{"GPU busy",
                                                    formatShare(saturated<std::uint64_t>(summary.busyNs),
                                                                saturated<std::uint64_t>(durationNs)),
                                                    busy},
            {"Kernels", formatCount(summary.kernels), timeIn(Group::Kernels)},
            {"Calls", formatCount(summary.calls), timeIn(Group::Calls)},
            {"Copied", formatByteSum(summary.bytesToGpu + summary.bytesFromGpu + summary.bytesOther),
             QString("%1 in, %2 out")
                 .arg(formatByteSum(summary.bytesToGpu), formatByteSum(summary.bytesFromGpu))},
            {"Failed calls", formatCount(summary.failed),
             summary.failures.isEmpty() ? "none recorded" : summary.failures.front().error}};
}

QString titleOf(Group group)
{
    return QStringList{"Kernels", "Calls", "Copies and memsets", "Ranges"}.at(static_cast<qsizetype>(group));
}

QString nounFor(Group group)
{
    return QStringList{"Kernel", "Call", "Transfer", "Range"}.at(static_cast<qsizetype>(group));
}

QList<Total> totalsOf(const Summary& summary, Group group)
{
    QList<Total> totals = summary.totals;
    totals.removeIf([group](const Total& total) { return groupOf(total.kind) != group; });
    return totals;
}

Table tableOf(const Summary& summary, Group group)
{
    const bool hasBytes = group == Group::Transfers;
    Table table{titleOf(group),
                {{nounFor(group)},
                 {"Share", true, true},
                 {"Time", true},
                 {"Count", true},
                 {hasBytes ? "Size" : "Mean", true},
                 {hasBytes ? "Rate" : "Longest", true}}};
    const QList<Total> totals = totalsOf(summary, group);
    double wholeNs = 0;
    for (const Total& total : totals)
        wholeNs += total.totalNs;
    // Ranges lie inside one another, so their sum means nothing.
    if (group == Group::Ranges)
        wholeNs = static_cast<double>(summary.durationNs) *
                  std::max(1.0, static_cast<double>(summary.rangeProcesses));
    wholeNs = std::max(1.0, wholeNs);
    const QStringList names = distinctNamesOf(totals);
    for (const Total& total : totals) {
        const double share =
            group == Group::Ranges ? std::min(1.0, total.totalNs / wholeNs) : total.totalNs / wholeNs;
        table.rows << Table::Row{{names[table.rows.size()], formatPercent(share),
                                  formatNanoseconds(total.totalNs), formatCount(total.count),
                                  hasBytes ? formatByteSum(total.bytes)
                                           : formatNanoseconds((total.totalNs + total.nestedNs) /
                                                               static_cast<double>(total.count)),
                                  hasBytes ? formatNumber(total.bytes / std::max(1.0, total.totalNs), "GB/s")
                                           : formatNanoseconds(total.longestNs)},
                                 share};
    }
    return table;
}

Table failureTable(const Summary& summary)
{
    Table table{"Failed calls", {{"Call"}, {"Error"}, {"Count", true}, {"First at", true}}};
    for (const Failure& failure : summary.failures)
        table.rows << Table::Row{{failure.call.simplified(), failure.error, formatCount(failure.count),
                                  formatOffset(failure.firstNs)}};
    return table;
}

QString stakeOf(const Advice& advice)
{
    return advice.stakeNs > 0
               ? "up to " + formatNanoseconds(advice.stakeNs) + (advice.isOfSteps ? " over all steps" : "")
               : QString();
}

QString errorTextOf(const QString& call, const QString& error)
{
    return QString("%1 failed with %2").arg(call, error);
}

} // namespace warpbench::trace
