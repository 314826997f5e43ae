#include "core/report/document.h"

#include "core/base/units.h"
#include "core/base/version.h"

namespace warpbench {
namespace {

using Blocks = QList<Document::Block>;
using Heading = Document::Heading;
using Paragraph = Document::Paragraph;
using PlotRow = Document::PlotRow;
using Tone = Verdict::Tone;

QString footerText()
{
    return QString("Made by Warpbench %1. Times are in %2.")
        .arg(programVersion(), QDateTime::currentDateTime().timeZoneAbbreviation());
}

void addNotices(Blocks& blocks, const QList<Notice>& notices)
{
    for (const Notice& notice : notices)
        blocks << Verdict{notice.isWarning ? Tone::Open : Tone::Neutral,
                          notice.isWarning ? "Warning" : "Note", notice.text};
}

void addOpening(Blocks& blocks, const Description& description, const QString& note)
{
    blocks << Heading{1, description.title, description.subtitle} << description.verdict.value_or(Verdict());
    if (!description.figures.isEmpty())
        blocks << description.figures;
    if (!note.isEmpty())
        blocks << Paragraph{note};
    addNotices(blocks, description.notices);
}

/// The verdict may be the first remark already.
void addRemarks(Blocks& blocks, const QList<Remark>& remarks, const QString& verdict)
{
    const bool isFirstSaid = !remarks.isEmpty() && remarks.front().gist.headline == verdict;
    for (qsizetype index = 0; index < remarks.size(); ++index) {
        const Remark& remark = remarks[index];
        if (index == (isFirstSaid ? 1 : 0))
            blocks << Heading{2, isFirstSaid ? "Other findings" : "Findings"};
        if (index == 0 && isFirstSaid)
            blocks << Heading{2, "Evidence and fixes"};
        else
            blocks << remark.gist;
        for (const Remark::Step& step : remark.steps) {
            blocks << Paragraph{step.text};
            if (!step.commands.isEmpty())
                blocks << Document::Command{step.commands.join('\n')};
        }
    }
}

void addTopic(Blocks& blocks, Topic topic)
{
    blocks << Heading{2, topic.title};
    if (!topic.explanation.isEmpty())
        blocks << Paragraph{topic.explanation};
    if (topic.diagram)
        blocks << PlotRow{*topic.diagram};
    topic.charts.removeIf([](const Chart& chart) { return chart.series.isEmpty(); });
    for (qsizetype first = 0; first < topic.charts.size(); first += 2) {
        PlotRow row;
        for (const Chart& chart : topic.charts.mid(first, 2))
            row << chart;
        blocks << row;
    }
    if (!topic.table.rows.isEmpty())
        blocks << topic.table;
    addNotices(blocks, topic.notices);
}

void addSection(Blocks& blocks, const Section& section)
{
    if (!section.facts.isEmpty())
        blocks << Heading{2, section.title} << section.facts;
}

void addBody(Blocks& blocks, const Description& description)
{
    if (!description.histogram.bins.isEmpty())
        blocks << Heading{2, "Distribution"} << PlotRow{description.histogram};
    if (!description.timelines.isEmpty())
        blocks << Heading{2, "Timing"} << PlotRow{description.timelines};
    for (const Topic& topic : description.topics)
        addTopic(blocks, topic);
    for (const Section& section : description.sections)
        addSection(blocks, section);
}

Section sectionOf(const Digest& digest, const QString& group)
{
    Section section{group};
    for (const Trait& trait : digest.traits) {
        if (trait.group == group)
            section.facts << Fact{trait.label, trait.text};
    }
    return section;
}

void addRun(Blocks& blocks, const DigestedRun& one)
{
    const auto& [projectPath, run, digest] = one;
    addOpening(blocks, digest.description, run.note);
    blocks << PlotRow{Document::RunPlot{projectPath, run}};
    addRemarks(blocks, digest.remarks, digest.description.verdict.value_or(Verdict()).headline);
    addBody(blocks, digest.description);
    blocks << Heading{2, "Method"} << Paragraph{digest.method}
           << QList<Fact>{{"Started", formatMoment(run.started)}, {"Took", formatSeconds(run.seconds)}} +
                  sectionOf(digest, Trait::settings).facts + sectionOf(digest, Trait::inputs).facts;
    addSection(blocks, sectionOf(digest, Trait::machine));
    if (!digest.command.isEmpty())
        blocks << Heading{2, "To repeat it"} << Document::Command{digest.command};
}

void addContents(Blocks& blocks, const QString& title, const QList<DigestedRun>& runs)
{
    Table table{{}, {{"Run", true}, {"Name"}, {"Started"}, {"Verdict"}}};
    QStringList troubled;
    Tone worst = Tone::Good;
    for (const DigestedRun& one : runs) {
        const Verdict verdict = one.digest.description.verdict.value_or(Verdict());
        table.rows << Table::Row{
            {QString::number(one.run.id), one.run.name, formatMoment(one.run.started), verdict.headline},
            std::nullopt,
            verdict.tone};
        if (verdict.tone == Tone::Open || verdict.tone == Tone::Bad) {
            troubled << QString::number(one.run.id);
            worst = std::max(worst, verdict.tone);
        }
    }
    const auto [first, last] =
        std::ranges::minmax(table.rows, {}, [](const Table::Row& row) { return row.cells[2]; });
    blocks << Heading{1, title, QString("From %1 to %2").arg(first.cells[2], last.cells[2])}
           << (troubled.isEmpty()
                   ? Verdict{worst, "Nothing needs attention", "No run found a fault or gave advice."}
                   : Verdict{worst, formatCount(troubled.size(), "run needs", "runs need") + " attention",
                             (troubled.size() == 1 ? "See run " : "See runs ") + troubled.join(", ") + '.'})
           << table;
}

} // namespace

Document Document::of(const QList<DigestedRun>& runs)
{
    Document document{runs.size() == 1 ? runs.front().run.name
                                       : QString("Report on %1 runs").arg(runs.size()),
                      footerText(),
                      {}};
    if (runs.size() > 1)
        addContents(document.blocks, document.title, runs);
    for (DigestedRun one : runs) {
        if (runs.size() > 1)
            one.digest.description.title.prepend(QString("Run %1: ").arg(one.run.id));
        addRun(document.blocks, one);
    }
    return document;
}

Document Document::of(const Comparison& comparison)
{
    const Description description = describe(comparison);
    const Digest& before = comparison.before.back().digest;
    const Digest& after = comparison.after.back().digest;
    Document document{description.title, footerText(), {}};
    Blocks& blocks = document.blocks;
    addOpening(blocks, description, {});
    addBody(blocks, description);
    blocks << Heading{2, "Method"} << Paragraph{methodOf(comparison)} << Paragraph{after.method};
    Section machine = sectionOf(after, Trait::machine);
    if (std::ranges::count(comparison.differences, Trait::machine, &Comparison::Difference::group) > 0)
        machine.title += ", after";
    addSection(blocks, machine);
    if (before.command.isEmpty() || after.command.isEmpty())
        return document;
    blocks << Heading{2, "To repeat it"};
    if (before.command != after.command)
        blocks << Paragraph{"Before:"} << Command{before.command} << Paragraph{"After:"};
    blocks << Command{after.command};
    return document;
}

} // namespace warpbench
