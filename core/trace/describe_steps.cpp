#include "core/trace/describe_steps.h"

#include "core/base/units.h"
#include "core/trace/describe.h"

namespace warpbench::trace {
namespace {

constexpr const char* dash = "–";

double sumOf(const QList<Cost>& costs)
{
    double sumNs = 0;
    for (const Cost& cost : costs)
        sumNs += cost.gpuNs;
    return sumNs;
}

Topic explained(Topic topic, const QString& explanation)
{
    topic.explanation = joinedParts({explanation, topic.explanation}, " ");
    return topic;
}

Table costTable(const QString& title, const QString& noun, const QList<Cost>& costs,
                const Breakdown& breakdown)
{
    const double wholeNs = sumOf(breakdown.kernelClasses);
    Table table{title, {{noun}, {"Share", true, true}, {"GPU time", true}, {"Kernels", true}}};
    for (const Cost& cost : costs) {
        const double share = cost.gpuNs / std::max(1.0, wholeNs);
        table.rows << Table::Row{
            {QString("· ").repeated(std::clamp(cost.depth, 0, 20)) + cost.name.simplified(),
             formatPercent(share), formatNanoseconds(cost.gpuNs), formatCount(cost.kernels)},
            share};
    }
    return table;
}

/// Only if some row has something to say in it.
void addColumn(Table& table, const Table::Column& column, const QStringList& cells)
{
    if (cells.join("").isEmpty())
        return;
    table.columns << column;
    for (qsizetype row = 0; row < cells.size(); ++row)
        table.rows[row].cells << (cells[row].isEmpty() ? dash : cells[row]);
}

} // namespace

QString titleOf(Part part, const TypicalStep& step)
{
    if (part == Part::Communication && step.lacksRanks)
        return "Communication or waiting";
    constexpr std::array<const char*, Parts::keys.size()> titles{
        "Computing",          "Waiting for other ranks", "Exposed communication",    "Copies",
        "Idle: loading data", "Idle: allocating",        "Idle: in calls that copy", "Idle: in the optimiser",
        "Idle: after a wait", "Idle: launch overhead",   "Idle: other host code"};
    return titles.at(static_cast<std::size_t>(part));
}

QString headlineOf(const TypicalStep& step)
{
    return "A step takes " + formatNanoseconds(step.elapsedNs);
}

QString basisOf(const TypicalStep& step)
{
    QString text = step.regularCount == 1
                       ? "That is based on one step."
                       : QString("That is the mean of %1 steps, with a standard deviation of %2.")
                             .arg(formatCount(step.regularCount), formatNanoseconds(step.deviationNs));
    if (step.count > step.regularCount)
        text += QString(" %1 excluded as warm-up, outliers or incomplete.")
                    .arg(formatCount(step.count - step.regularCount, "more is", "more are"));
    return step.source == "period"
               ? text + " The program marks no steps, so they were found from its repeating kernels."
               : text;
}

QString missingRanksOf(const Breakdown& breakdown)
{
    if (!breakdown.lacksRanks())
        return {};
    return QString(
               "The trace holds %1 of %2 ranks. Waiting for the rest cannot be separated from data transfer.")
        .arg(formatCount(breakdown.ranks.size()), formatCount(breakdown.worldSize));
}

QString stragglerOf(const Breakdown& breakdown)
{
    const auto rank = std::ranges::find(breakdown.ranks, breakdown.straggler,
                                        [](const RankTotal& total) { return std::optional(total.rank); });
    if (rank == breakdown.ranks.end())
        return {};
    return QString("Rank %1 is the straggler%2: the others wait %3 for it.")
        .arg(rank->rank)
        .arg(breakdown.lacksRanks() ? " among these ranks" : "")
        .arg(formatNanoseconds(rank->holdUpNs));
}

QString coverageOf(const Breakdown& breakdown)
{
    const double share = sumOf(breakdown.operators) / std::max(1.0, sumOf(breakdown.kernelClasses));
    return share > 0.95 ? QString()
                        : QString("Operators launch %1 of the kernels' time. The rest comes from graphs, "
                                  "from other code or from before the trace.")
                              .arg(formatPercent(share));
}

QString overlapOf(const Communication& communication)
{
    return QString("Collectives run for %1, of which %2 is exposed: no other kernel overlaps it.")
        .arg(formatNanoseconds(communication.totalNs), formatNanoseconds(communication.exposedNs));
}

Table partTable(const TypicalStep& step)
{
    Table table{"The typical step", {{"Part"}, {"Share", true, true}, {"Time", true}}};
    for (std::size_t index = 0; index < step.parts.ns.size(); ++index) {
        const double partNs = step.parts.ns.at(index);
        if (partNs > 0.0005 * step.elapsedNs)
            table.rows << Table::Row{{titleOf(static_cast<Part>(index), step),
                                      formatPercent(partNs / step.elapsedNs), formatNanoseconds(partNs)},
                                     partNs / step.elapsedNs};
    }
    return table;
}

Table stepTable(const Breakdown& breakdown)
{
    Table table{"Steps",
                {{"Step"}, {"Time", true}, {"On the host", true}, {"Kernels", true}, {"GPU time", true}}};
    QStringList ranks;
    QStringList notes;
    for (const StepTotal& step : breakdown.steps) {
        table.rows << Table::Row{{step.name.simplified(),
                                  formatNanoseconds(static_cast<double>(step.elapsedNs)),
                                  formatNanoseconds(static_cast<double>(step.host.lengthNs())),
                                  formatCount(step.kernels), formatNanoseconds(step.gpuNs)}};
        ranks << (breakdown.ranks.size() > 1 ? QString::number(step.rank) : QString());
        notes << (step.isRegular ? "" : "Excluded");
    }
    addColumn(table, {"Rank", true}, ranks);
    addColumn(table, {"Note", true}, notes);
    return table;
}

Table operatorTable(const Breakdown& breakdown)
{
    Table table = costTable("Operators", "Operator", breakdown.operators, breakdown);
    QStringList rates;
    QStringList shares;
    for (const Cost& cost : breakdown.operators) {
        rates << (cost.teraflops > 0 ? formatNumber(cost.teraflops, "TFLOP/s") : QString());
        shares << (cost.shareOfPeak > 0 ? QString("%1%").arg(qRound(100 * cost.shareOfPeak)) : QString());
    }
    addColumn(table, {"Rate", true}, rates);
    addColumn(table, {"Of peak", true}, shares);
    return table;
}

Table classTable(const Breakdown& breakdown)
{
    return costTable("Classes of kernel", "Class", breakdown.kernelClasses, breakdown);
}

Table treeTable(const Breakdown& breakdown)
{
    return costTable("Modules and ranges", "Module or range", breakdown.rangeTree, breakdown);
}

Table rankTable(const Breakdown& breakdown)
{
    Table table{"Ranks",
                {{"Rank"},
                 {"Computing", true},
                 {"In collectives", true},
                 {"Exposed", true},
                 {"Waits for others", true},
                 {"Others wait", true}}};
    for (const RankTotal& rank : breakdown.ranks.size() > 1 ? breakdown.ranks : QList<RankTotal>())
        table.rows << Table::Row{
            {QString("Rank %1").arg(rank.rank), formatNanoseconds(rank.computeNs),
             formatNanoseconds(rank.communication.totalNs), formatNanoseconds(rank.communication.exposedNs),
             rank.waitNs > 0 ? formatNanoseconds(rank.waitNs) : dash,
             rank.holdUpNs > 0 ? formatNanoseconds(rank.holdUpNs) : dash},
            std::nullopt,
            rank.rank == breakdown.straggler ? Verdict::Tone::Bad : Verdict::Tone::Neutral};
    return table;
}

Table collectiveTable(const Breakdown& breakdown)
{
    Table table{"Collectives",
                {{"Collective"}, {"Time", true}, {"Count", true}, {"Size", true}, {"Rate", true}}};
    for (const CollectiveTotal& total : breakdown.collectives)
        table.rows << Table::Row{
            {total.name, formatNanoseconds(total.totalNs), formatCount(total.count),
             total.bytes > 0 ? formatByteSum(total.bytes) : dash,
             total.transferNs > 0 ? formatNumber(total.bytes / total.transferNs, "GB/s") : dash}};
    return table;
}

QList<Topic> topicsOf(const Breakdown& breakdown)
{
    const TypicalStep& step = breakdown.typical;
    const Table parts = partTable(step);
    QList<Topic> topics{
        {parts.title,
         joinedParts({headlineOf(step) + '.', basisOf(step), missingRanksOf(breakdown)}, " "),
         {},
         parts},
        topicOf(step.isMarked() ? stepTable(breakdown) : Table(), "The first %1, of %2."),
        explained(topicOf(operatorTable(breakdown)), coverageOf(breakdown)),
        topicOf(breakdown.kernelClasses.size() > 1 ? classTable(breakdown) : Table()),
        topicOf(breakdown.rangeTree.size() > 1 ? treeTable(breakdown) : Table(), "The first %1 rows, of %2."),
        explained(topicOf(rankTable(breakdown), "The first %1, of %2."), stragglerOf(breakdown))};
    topics << Topic{"Collectives",
                    joinedParts({overlapOf(breakdown.communication), missingRanksOf(breakdown)}, " "),
                    {},
                    collectiveTable(breakdown)};
    topics.removeIf([](const Topic& topic) { return topic.table.rows.isEmpty(); });
    return topics;
}

} // namespace warpbench::trace
