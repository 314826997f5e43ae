#include "core/kinds/nodes/describe.h"

#include "core/base/units.h"
#include "core/kinds/kinds.h"
#include "core/report/change.h"
#include "core/report/public_fields.h"

namespace warpbench::nodes {
namespace {

using Node = NodeComparison::Node;
using Tone = Verdict::Tone;

constexpr qsizetype maxReasonLetters = 70;

QString capitalised(const QString& word)
{
    return word.left(1).toUpper() + word.mid(1);
}

QString listOf(const QStringList& names)
{
    constexpr qsizetype maxNames = 6;
    return names.mid(0, maxNames).join(", ") +
           (names.size() > maxNames ? QString(" and %1 more").arg(names.size() - maxNames) : "");
}

QStringList namesIn(const NodeComparison& survey, const QString& state)
{
    QStringList names;
    for (const Node& node : survey.nodes()) {
        if (node.state() == state)
            names << node.name;
    }
    return names;
}

/// The gravest first.
QStringList states()
{
    return {"failed", "slow", "mismatched", "doubtful", "fine"};
}

Verdict verdictOn(const NodeComparison& survey)
{
    const qsizetype count = survey.nodes().size();
    const qsizetype odd = count - namesIn(survey, "fine").size();
    if (odd == 0 && count == 1)
        return {Tone::Good, "The node is fine", "There is no other node to compare it with."};
    if (odd == 0)
        return {Tone::Good, "The nodes agree",
                QString("None failed%1, and all are set up alike.")
                    .arg(survey.spreads().isEmpty() ? "" : ", none is slow")};
    QStringList parts;
    for (const QString& state : states().first(states().size() - 1)) {
        if (const QStringList names = namesIn(survey, state); !names.isEmpty())
            parts << QString("%1: %2.").arg(capitalised(state), listOf(names));
    }
    return {namesIn(survey, "failed").isEmpty() ? Tone::Open : Tone::Bad,
            QString("%1 of %2 stand%3 out").arg(odd).arg(count).arg(odd == 1 ? "s" : ""), parts.join(' ')};
}

Topic nodeTopic(const NodeComparison& survey)
{
    QList<Node> nodes = survey.nodes();
    std::ranges::stable_sort(nodes, {},
                             [all = states()](const Node& node) { return all.indexOf(node.state()); });
    Table table{"Nodes", {{"Node"}, {"GPU"}, {"Driver"}, {"What stands out"}, {"State"}}};
    for (const Node& node : nodes) {
        const Tone tone = node.failure.isEmpty() ? Tone::Open : Tone::Bad;
        table.rows << Table::Row{{node.name, QString(node.gpu).remove("NVIDIA "), node.driver,
                                  elided(node.reason(), maxReasonLetters), capitalised(node.state())},
                                 std::nullopt,
                                 node.state() == "fine" ? Tone::Good : tone};
    }
    return {table.title, {}, {}, table, {}};
}

Table::Row rowOf(const NodeComparison::Spread& spread, bool namesGpu)
{
    const auto& [gpu, typical, worst, node, isSlow] = spread;
    const double change = worst.value / typical.value - 1;
    const QString otherwise = std::abs(change) > NodeComparison::slowShare ? "Within noise" : "Alike";
    return {{typical.label + (namesGpu ? " · " + gpu : ""), node, typical.textOf(typical.value),
             worst.textOf(worst.value), formatChange(change), isSlow ? "Slow" : otherwise},
            std::nullopt,
            isSlow ? Tone::Open : Tone::Neutral};
}

Topic speedTopic(const NodeComparison& survey)
{
    const QList<NodeComparison::Spread>& spreads = survey.spreads();
    const bool hasOneKind =
        std::ranges::count(spreads, spreads.front().gpu, &NodeComparison::Spread::gpu) == spreads.size();
    Table table{
        "Speed",
        {{"Figure"}, {"Slowest node"}, {"Typical", true}, {"Slowest", true}, {"Change", true}, {"Outcome"}}};
    for (const NodeComparison::Spread& spread : spreads)
        table.rows << rowOf(spread, !hasOneKind);
    const QString explanation =
        QString("A node is compared with the median of those with the same GPU. It is "
                "slow if a figure is %1% worse, and beyond that figure's noise.")
            .arg(100 * NodeComparison::slowShare);
    return {table.title, explanation, {}, table, {}};
}

Topic differenceTopic(const NodeComparison& survey)
{
    Table table{"Differences", {{"What differs"}, {"Value"}, {"Nodes"}}};
    for (const auto& [label, values] : survey.splits()) {
        for (const auto& [text, names] : values)
            table.rows << Table::Row{{label, text, listOf(names)}};
    }
    return {table.title, {}, {}, table, {}};
}

Description descriptionOf(const Run& run, const NodeComparison& survey)
{
    Description description;
    description.title = run.name;
    description.subtitle = QString("%1 · %2").arg(titleOf(jobOf(run)), formatMoment(run.started));
    description.verdict = verdictOn(survey);
    const auto count = [&](const QString& label, const QString& detail, const auto& applies) {
        description.figures << Figure{label, QString::number(std::ranges::count_if(survey.nodes(), applies)),
                                      detail};
    };
    count("Nodes", "were asked", [](const Node&) { return true; });
    count("Failed", "or gave no result", [](const Node& node) { return !node.failure.isEmpty(); });
    if (!survey.spreads().isEmpty())
        count("Slow", "against nodes with the same GPU",
              [](const Node& node) { return !node.slowFigures.isEmpty(); });
    count("Mismatched", "in GPU, driver or system",
          [](const Node& node) { return !node.mismatches.isEmpty(); });
    description.topics << nodeTopic(survey);
    if (!survey.spreads().isEmpty())
        description.topics << speedTopic(survey);
    if (!survey.splits().isEmpty())
        description.topics << differenceTopic(survey);
    return description;
}

} // namespace

Description describe(const Run& run)
{
    const NodeComparison survey(outcomesOf(run));
    Description description = descriptionOf(run, survey);
    Section whole{"What stands out, in full"};
    for (const Node& node : survey.nodes()) {
        if (node.reason().size() > maxReasonLetters)
            whole.facts << Fact{node.name, node.reason()};
    }
    if (!whole.facts.isEmpty())
        description.sections << whole;
    description.sections << Section{"Run", environmentFacts(run)};
    return description;
}

Digest digest(const Run& run)
{
    const NodeComparison survey(outcomesOf(run));
    Digest digest;
    digest.description = descriptionOf(run, survey);
    digest.method = "Each node did the job by itself, through Slurm. A node is mismatched if its GPU, driver "
                    "or system is not what most of the others have.";
    digest.traits = machineTraits(run);
    for (const Node& node : survey.nodes()) {
        if (node.state() == "fine")
            continue;
        const QString headline =
            QString(node.failure.isEmpty() ? "%1 is %2" : "%1 has %2").arg(node.name, node.state());
        digest.remarks << Remark{
            headline, {node.failure.isEmpty() ? Tone::Open : Tone::Bad, headline, node.reason()}, {}};
    }
    for (const NodeComparison::Spread& spread : survey.spreads())
        digest.measures.emplaceBack(spread.typical).group += " · typical " + spread.gpu;
    return digest;
}

/// It is put together again from what may go out of each node's run.
Run anonymous(const Run& run, Anonymiser& anonymiser)
{
    QList<Outcome> outcomes = outcomesOf(run);
    for (Outcome& outcome : outcomes) {
        outcome.name = anonymiser.standIn("node", outcome.name);
        outcome.problem = anonymiser.prose(outcome.problem);
        if (outcome.run)
            outcome.run = warpbench::anonymous(*outcome.run, anonymiser);
    }
    Run asked;
    asked.request = jobOf(run);
    const Run rebuilt = runOf(warpbench::anonymous(asked, anonymiser).request, outcomes);
    Run kept = fields::publicRun(run, rebuilt.name, {}, anonymiser);
    kept.request = rebuilt.request;
    kept.result = rebuilt.result;
    kept.bulk = rebuilt.bulk;
    return kept;
}

Repetition repetitionOf(const Run& run)
{
    Run each = run;
    each.request = jobOf(run);
    return warpbench::repetitionOf(each);
}

JobKind kind()
{
    return {runKind,
            "Nodes",
            "1,2 14,2 14,6 1,6 1,2; 1,9 14,9 14,13 1,13 1,9",
            nullptr,
            describe,
            digest,
            anonymous,
            JobKind::isAlwaysAboutMachine,
            repetitionOf};
}

} // namespace warpbench::nodes
