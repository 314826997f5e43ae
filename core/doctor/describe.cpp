#include "core/doctor/describe.h"

#include "core/base/units.h"
#include "core/doctor/doctor_job.h"
#include "core/doctor/rules/inference.h"
#include "core/report/plain_text.h"

namespace warpbench::doctor {
namespace {

QString prefixed(const QString& prefix, const QString& value)
{
    return value.isEmpty() ? value : prefix + value;
}

QString firstOf(const QStringList& texts)
{
    const auto text = std::ranges::find_if_not(texts, &QString::isEmpty);
    return text == texts.end() ? QString() : *text;
}

Section sectionOf(const Finding& finding, int& fixNumber)
{
    Section section{QString("%1: %2 [%3]").arg(rankOf(finding), finding.title, finding.cause),
                    {{"", finding.summary}}};
    for (const QString& evidence : finding.evidence)
        section.facts << Fact{"Evidence", evidence};
    for (const QString& consequence : finding.consequences)
        section.facts << Fact{"As a result", consequence};
    const bool isFirstChoice = finding.severity == "error"; // The other guesses share its question.
    if (isFirstChoice && !finding.check.isEmpty())
        section.facts << Fact{"To be sure", "Run this, and give the doctor its output with --answer FILE."}
                      << Fact{"$", finding.check};
    for (const Fix& fix : finding.fixes) {
        const QString offer = fix.action.kind.isEmpty()
                                  ? ""
                                  : QString(" Warpbench can do this: add --apply %1.").arg(fixNumber + 1);
        section.facts << Fact{QString("Fix %1, %2 risk").arg(++fixNumber).arg(fix.risk), fix.text + offer};
        for (const QString& command : fix.commands)
            section.facts << Fact{"$", command};
    }
    if (isFirstChoice && !finding.verify.isEmpty() && !finding.fixes.isEmpty())
        section.facts << Fact{"Afterwards", "Run the program again, or check with this command."}
                      << Fact{"$", finding.verify};
    return section;
}

} // namespace

QList<StackLink> stackOf(const Snapshot& snapshot, const QList<Finding>& findings)
{
    using State = StackLink::State;
    const Facts facts = infer(snapshot);
    const QStringList layers{"gpu", "kernel", "driver", "runtime", "program"};
    QList<StackLink> stack{
        {"GPU", firstOf({snapshot.gpus.value(0).name.remove("NVIDIA "),
                         prefixed("Capability ", facts.text("capability"))})},
        {"Kernel driver",
         firstOf({facts.text("module"), facts.contains("machine") ? "" : facts.text("driver")})},
        {"Driver library", firstOf({facts.text("driver-library"), facts.text("driver"),
                                    prefixed("For CUDA ", facts.text("driver-cuda"))})},
        {"Runtime and toolkit", prefixed("CUDA ", facts.text("likely-cuda"))},
        {"Program", facts.text("program").section('/', -1)}};
    // Where the two are known to differ, neither's version may stand in for the other's.
    if ((facts.contains("nvml-mismatch") || facts.contains("nvml-18")) && !facts.contains("machine")) {
        const bool isOfLibrary =
            facts.contains("library-ahead-of-module") || facts.contains("library-behind-module");
        stack[1].value = facts.text("module");
        stack[2].value = firstOf({facts.text("driver-library"), isOfLibrary ? facts.text("driver") : ""});
    }
    for (StackLink& link : stack) {
        link.state = link.value.isEmpty() ? State::Unknown : State::Seen;
        link.value = firstOf({link.value, facts.contains("machine") ? "None" : "Unknown"});
    }
    for (const Finding& finding : findings) {
        const qsizetype layer = layers.indexOf(finding.layer);
        if (layer >= 0 && finding.severity != "info")
            stack[layer].state =
                std::max(stack[layer].state,
                         finding.severity == "error" && finding.isCertain ? State::Broken : State::Suspect);
    }
    return stack;
}

QString countsInWords(const QList<Finding>& findings)
{
    // Guesses are alternatives, and not as many faults.
    const auto sortOf = [](const Finding& finding) {
        return finding.isCertain || finding.cause == "unexplained" ? finding.severity : QString("guess");
    };
    QStringList counts;
    for (const auto& [severity, one, many] : {std::array{"error", "error", "errors"},
                                              {"guess", "possible cause", "possible causes"},
                                              {"warning", "warning", "warnings"},
                                              {"info", "note", "notes"}}) {
        if (const auto count = std::ranges::count(findings, severity, sortOf); count > 0)
            counts << formatCount(count, one, many);
    }
    return counts.isEmpty() ? "No findings" : counts.join(", ");
}

bool isGuess(const Finding& finding)
{
    return !finding.isCertain && finding.cause != "unexplained";
}

QString rankOf(const Finding& finding)
{
    if (finding.cause == "unexplained")
        return "Not explained";
    if (finding.severity == "error")
        return finding.isCertain ? "Error" : "Likely cause";
    if (finding.severity == "warning")
        return finding.isCertain ? "Warning" : "Also possible";
    return "Note";
}

QString toPlainText(const Snapshot& snapshot, const QList<Finding>& findings)
{
    Section stack{"From the GPU to the program"};
    for (const StackLink& link : stackOf(snapshot, findings))
        stack.facts << Fact{link.title, link.value + QStringList{"", "", "   <- suspect", "   <- broken"}.at(
                                                         static_cast<int>(link.state))};
    QString text = warpbench::toPlainText(QList{stack});
    int fixNumber = 0;
    for (const Finding& finding : findings) {
        const Section section = sectionOf(finding, fixNumber);
        text += '\n' + section.title + '\n';
        // A command stays on one line, so that it can be copied.
        for (const Fact& fact : section.facts)
            text += fact.label == "$"
                        ? "      " + fact.value + '\n'
                        : toParagraph((fact.label.isEmpty() ? "" : fact.label + ": ") + fact.value);
    }
    return text;
}

Description describe(const Run& run)
{
    const QList<Finding> findings = findingsOf(run);
    const Finding first = findings.value(0);
    Description description;
    description.title = run.name;
    description.subtitle = first.title;
    int fixNumber = 0;
    for (const Finding& finding : findings) {
        Section section = sectionOf(finding, fixNumber);
        Topic& topic = description.topics.emplaceBack();
        topic.title = section.title;
        topic.explanation = section.facts.takeFirst().value;
        topic.table = toTable(section);
        topic.table.columns = {{"Item"}, {"Detail"}};
    }
    description.topics << evidenceTopics(snapshotOf(run));
    return description;
}

} // namespace warpbench::doctor
