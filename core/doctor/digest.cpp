
#include "core/doctor/describe.h"
#include "core/doctor/doctor_job.h"

namespace warpbench::doctor {
namespace {

using Tone = Verdict::Tone;

Tone toneOf(const Finding& finding)
{
    if (finding.severity == "info")
        return Tone::Neutral;
    return finding.severity == "error" ? Tone::Bad : Tone::Open;
}

Verdict verdictOn(const QList<Finding>& findings, const Snapshot& snapshot)
{
    const Finding first = findings.value(0);
    if (toneOf(first) != Tone::Neutral)
        return {toneOf(first), first.title, (first.isCertain ? "" : rankOf(first) + ". ") + first.summary};
    if (snapshot.facts.contains("launch-works"))
        return {Tone::Good, "CUDA works", "A test kernel ran, and no error or warning was found."};
    return {Tone::Neutral, first.title, first.summary};
}

Remark remarkOn(const Finding& finding)
{
    Remark remark{
        finding.cause, {toneOf(finding), finding.title, rankOf(finding) + ". " + finding.summary}, {}};
    if (!finding.evidence.isEmpty())
        remark.steps << Remark::Step{"Evidence: " + finding.evidence.join('\n'), {}};
    if (!finding.consequences.isEmpty())
        remark.steps << Remark::Step{"As a result: " + finding.consequences.join(' '), {}};
    if (!finding.check.isEmpty())
        remark.steps << Remark::Step{"To be sure, give the doctor the output of this too:", {finding.check}};
    for (const Fix& fix : finding.fixes)
        remark.steps << Remark::Step{QString("Fix, %1 risk: %2").arg(fix.risk, fix.text), fix.commands};
    return remark;
}

Section toSection(const QString& title, const Table& table)
{
    Section section{title};
    for (const Table::Row& row : table.rows)
        section.facts << Fact{row.cells.front(), row.cells.back()};
    return section;
}

/// A log or a snapshot may be of another machine than the one that judged it.
QList<Trait> traitsOf(const Run& run, const Snapshot& snapshot, const QList<StackLink>& stack)
{
    const Settings settings = Settings::fromJson(run.request.settings);
    QList<Trait> traits;
    for (const StackLink& link : stack)
        traits << Trait{Trait::machine, link.title, link.value};
    if (settings.looksAtMachine && settings.snapshotPath.isEmpty())
        traits << machineTraits(run);
    traits << inputTraits(run, {"File"});
    for (const auto& [name, value] : snapshot.variables.asKeyValueRange())
        traits << Trait{"Variables", name, value};
    for (const LibraryCopy& copy : snapshot.libraries)
        traits << Trait{"Libraries", copy.path, copy.version.isEmpty() ? "Present" : copy.version};
    for (const Program& program : snapshot.programs) {
        for (const Load& load : program.loads)
            traits << Trait{"Loading", load.name, load.path.isEmpty() ? "Not found" : load.path};
    }
    return traits;
}

} // namespace

Digest digest(const Run& run)
{
    const QList<Finding> findings = findingsOf(run);
    const Snapshot snapshot = snapshotOf(run);
    const QList<StackLink> stack = stackOf(snapshot, findings);
    Digest digest;
    Description& description = digest.description;
    description.title = run.name;
    description.subtitle = countsInWords(findings);
    description.notices = run.notices;
    description.verdict = verdictOn(findings, snapshot);
    for (const StackLink& link : stack)
        description.figures << Figure{
            link.title, link.value,
            QStringList{"", "", "suspect", "broken"}.at(static_cast<int>(link.state))};
    for (const Topic& topic : evidenceTopics(snapshot)) {
        if (topic.title == "Machine") // Every report has a part of that name.
            description.sections << toSection("Set-up", topic.table);
        else if (topic.title != "Compatibility") // That is general knowledge.
            description.topics << topic;
    }
    digest.method =
        snapshot.facts.contains("machine")
            ? "The doctor read the machine's GPUs, driver, libraries and toolkits, tried a launch and a "
              "build where it could, and judged what it saw by its rules. It changed nothing."
            : "The doctor matched a log against the messages that it knows. It did not see the machine "
              "itself.";
    digest.mayMissProblems = !snapshot.facts.contains("machine");
    digest.traits = traitsOf(run, snapshot, stack);
    for (const Finding& finding : findings) {
        if (finding.title != description.verdict->headline || toneOf(finding) != Tone::Neutral)
            digest.remarks << remarkOn(finding);
    }
    return digest;
}

} // namespace warpbench::doctor
