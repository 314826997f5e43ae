#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/units.h"
#include "core/kinds/kinds.h"
#include "core/project/project.h"
#include "core/project/run_choice.h"
#include "core/report/plain_text.h"

#include <QRegularExpression>

namespace warpbench::cli {
namespace {

QString tableRow(const QString& id, const QString& kind, const QString& started, const QString& time,
                 const QString& name)
{
    return QString("%1  %2  %3  %4  %5\n")
        .arg(id.rightJustified(4), kind.leftJustified(7), started.leftJustified(19), time.rightJustified(11),
             name);
}

QString table(const QList<Run>& runs)
{
    constexpr qsizetype maxLetters = 60;
    static const QRegularExpression control(R"(\p{Cc})");
    QString text = tableRow("Run", "Kind", "Started", "Time", "Name");
    for (const Run& run : runs) {
        const QString note =
            run.note.isEmpty() ? "" : "  (" + elided(run.note.simplified(), maxLetters) + ')';
        text += tableRow(QString::number(run.id), run.request.kind, formatMoment(run.started),
                         formatSeconds(run.seconds),
                         elided(run.name, 2 * maxLetters).append(note).replace(control, " "));
    }
    return text;
}

QString summaryOf(const Run& run)
{
    return toPlainText(describe(run)) + (run.note.isEmpty() ? "" : "\nNote\n" + toParagraph(run.note));
}

void print(const QList<Run>& runs, const Arguments& arguments)
{
    QJsonArray list;
    for (const Run& run : runs)
        list << run.toJson();
    if (arguments.isSet("json"))
        printJson({{"runs", list}});
    else
        printResult(table(runs));
}

QList<Run> among(QList<Run> runs, const QList<qint64>& ids)
{
    runs.removeIf(
        [wanted = QSet<qint64>(ids.begin(), ids.end())](const Run& run) { return !wanted.contains(run.id); });
    return runs;
}

/// Copying comes before deleting, so the two together move runs.
void change(Project& project, const QList<Run>& runs, const Arguments& arguments)
{
    const auto given = [&](const char* option) {
        return arguments.isSet(option) ? std::optional(arguments.value(option)) : std::nullopt;
    };
    if (runs.isEmpty())
        throw Error(ErrorCode::BadInput, QString("%1 has no such runs.").arg(project.path()));
    const QList<qint64> ids = idsOf(runs);
    const QString counted = formatCount(ids.size(), "run", "runs");
    const auto say = [&](const QString& text) {
        if (!arguments.isSet("quiet"))
            printMessage("warpbench: " + text);
    };
    if (given("name") || given("note")) {
        for (const qint64 id : ids)
            project.annotate(id, given("name"), given("note"));
    }
    QList<Run> shown = among(project.runs(), ids);
    if (const QString target = arguments.filePath("copy-to"); !target.isEmpty()) {
        Project::requireUsable(target);
        Project other = Project::openOrCreate(target);
        const QList<qint64> added = other.addRunsOf(project, ids);
        shown = among(other.runs(), added);
        say(QString("copied %1 to %2.").arg(counted, target));
    }
    if (arguments.isSet("delete")) {
        project.removeRuns(ids);
        say(QString("deleted %1 from %2.").arg(counted, project.path()));
    }
    print(shown, arguments);
}

} // namespace

void runsCommand(const QStringList& arguments)
{
    const Arguments parser(
        arguments, "PROJECT [RUN...]",
        QString("Lists the runs in a project, shows the summary of one, or changes some.\n") + runChoiceHelp,
        {{"find", "Only the runs that mention these words.", "words"},
         {"name", "Give the runs this name.", "text"},
         {"note", "Give the runs this note.", "text"},
         {"copy-to", "Add the runs to another project, creating it if need be.", "file"},
         {"delete", "Delete the runs for good. With --copy-to, that moves them."},
         {"json", "Print JSON."},
         {"quiet", "Print no messages."}});
    const QStringList choices = parser.positionalArguments().mid(1);
    if (parser.positionalArguments().value(0).isEmpty())
        throw parser.usageError("Give a project file.");
    const bool alters = parser.isSet("name") || parser.isSet("note") || parser.isSet("delete");
    if (alters && choices.isEmpty() && parser.value("find").trimmed().isEmpty())
        throw parser.usageError("Say which runs to change.");

    Project project = Project::open(parser.positionalArguments().front());
    QList<Run> runs = project.runs();
    if (!choices.isEmpty())
        runs = among(runs, chosenIds(runs, choices.join(','), project.path()));
    if (parser.isSet("find"))
        runs.removeIf([&](const Run& run) { return !mentions(run, parser.value("find")); });

    if (alters || parser.isSet("copy-to"))
        change(project, runs, parser);
    else if (!choices.isEmpty() && runs.size() == 1 && !parser.isSet("json"))
        printResult(summaryOf(project.run(runs.front().id)));
    else
        print(runs, parser);
    if (const auto away = static_cast<std::uint64_t>(project.submissions().size());
        away > 0 && !parser.isSet("quiet"))
        printMessage(
            QString("warpbench: %1 with Slurm. 'warpbench remote collect' brings back what has ended.")
                .arg(formatCount(away, "job is", "jobs are")));
}

} // namespace warpbench::cli
