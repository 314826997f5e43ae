#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "core/base/printable.h"
#include "core/base/secrets.h"
#include "core/base/units.h"
#include "core/job/run.h"
#include "core/kinds/kinds.h"
#include "core/project/project.h"
#include "core/project/run_choice.h"
#include "core/report/plain_text.h"

namespace warpbench::cli {
namespace {

QString tableRow(const QString& id, const QString& kind, const QString& started, const QString& time,
                 const QString& name)
{
    return QString("%1  %2  %3  %4  %5\n")
        .arg(id.rightJustified(4), kind.leftJustified(8), started.leftJustified(19), time.rightJustified(11),
             name);
}

QString table(const QList<Run>& runs)
{
    constexpr qsizetype maxLetters = 60;
    QString text = tableRow("Run", "Kind", "Started", "Time", "Name");
    for (const Run& run : runs) {
        const QString note =
            run.note.isEmpty() ? "" : "  (" + elided(maskSecrets(run.note).simplified(), maxLetters) + ')';
        text += tableRow(QString::number(run.id), printableLine(run.request.kind), formatMoment(run.started),
                         isDamaged(run) ? "" : formatSeconds(run.seconds),
                         printableLine(elided(maskSecrets(run.name), 2 * maxLetters) + note));
    }
    return text;
}

QString summaryOf(const Run& run)
{
    return toPlainText(describe(run)) + (run.note.isEmpty() ? "" : "\nNote\n" + toParagraph(run.note));
}

QJsonArray idsAsJson(const QList<Run>& runs)
{
    QJsonArray ids;
    for (const Run& run : runs)
        ids << run.id;
    return ids;
}

/// `json` has any further keys.
void print(const QList<Run>& runs, const Arguments& arguments, QJsonObject json = {})
{
    if (!arguments.isSet("json")) {
        printResult(table(runs));
        return;
    }
    QJsonArray list;
    for (const Run& run : runs)
        list << masked(run).toJson();
    json["runs"] = list;
    printJson(json);
}

QList<Run> among(QList<Run> runs, const QList<qint64>& ids)
{
    runs.removeIf(
        [wanted = QSet<qint64>(ids.begin(), ids.end())](const Run& run) { return !wanted.contains(run.id); });
    return runs;
}

void say(const QString& text, const Arguments& arguments)
{
    if (!arguments.isSet("quiet"))
        printMessage("warpbench: " + printableLine(text));
}

void check(const Project& project, const QList<Run>& runs, const Arguments& arguments)
{
    QList<Run> damaged = runs;
    damaged.removeIf([](const Run& run) { return !isDamaged(run); });
    const bool isSound = project.isSound();
    print(runs, arguments, {{"damaged", idsAsJson(damaged)}, {"sound", isSound}});
    if (!damaged.isEmpty())
        throw InputError(QString("%1 has %2.")
                             .arg(project.path(), formatCount(damaged.size(), "damaged run", "damaged runs")),
                         "The others can still be used. --delete removes a damaged one.");
    if (!isSound)
        throw InputError(QString("%1 is damaged, though not in these runs.").arg(project.path()),
                         "--copy-to takes them to a new project.");
    say(project.hasChecksums()
            ? "No damage was found."
            : "No damage was found, but only bulk results could be checked. The project is of "
              "format 1, and gets all its checksums with its next change.",
        arguments);
}

/// A search may find more than was meant.
void requireAgreement(const QList<Run>& runs, const Arguments& arguments)
{
    if (!arguments.isSet("delete") || !arguments.isSet("find") || arguments.isSet("yes"))
        return;
    printMessage(table(runs) +
                 QString("This deletes %1 permanently.").arg(formatCount(runs.size(), "run", "runs")));
    if (!isConfirmed())
        throw JobError("Nothing was deleted.", "--yes deletes without asking.");
}

void annotate(Project& project, const QList<Run>& runs, const Arguments& arguments)
{
    const auto given = [&](const char* option) {
        return arguments.isSet(option) ? std::optional(arguments.value(option)) : std::nullopt;
    };
    for (const Run& run : given("name") || given("note") ? runs : QList<Run>()) {
        project.annotate(run.id, given("name"), given("note"));
        if (!run.note.isEmpty() && given("note").value_or(run.note) != run.note)
            say(QString("the note of run %1 was: %2").arg(QString::number(run.id), run.note), arguments);
    }
}

/// Copying comes before deleting, so the two together move runs.
void change(Project& project, const QList<Run>& runs, const Arguments& arguments)
{
    if (runs.isEmpty())
        throw InputError(QString("%1 has no such runs.").arg(project.path()));
    const QList<qint64> ids = idsOf(runs);
    const QString counted = formatCount(ids.size(), "run", "runs");
    const QString target = arguments.filePath("copy-to");
    if (!target.isEmpty()) {
        Project::requireUsable(target);
        for (const qint64 id : ids)
            project.requireWhole(id);
    }
    requireAgreement(runs, arguments);
    annotate(project, runs, arguments);

    QList<Run> shown = among(project.runs(), ids);
    if (!target.isEmpty()) {
        Project other = Project::openOrCreate(target);
        const QList<qint64> added = other.addRunsOf(project, ids);
        shown = among(other.runs(), added);
        say(QString("copied %1 to %2.").arg(counted, target), arguments);
    }
    if (!arguments.isSet("delete")) {
        print(shown, arguments);
        return;
    }
    project.removeRuns(ids);
    say(QString("deleted %1 from %2.").arg(counted, project.path()), arguments);
    print(arguments.isSet("json") ? shown : runs, arguments, {{"deleted", idsAsJson(runs)}});
}

void list(const Project& project, const QList<Run>& runs, const Arguments& arguments)
{
    print(runs, arguments);
    if (project.isSmall() && !project.isSound())
        say("the project's file is damaged. Its next change rebuilds it from what is intact.", arguments);
}

} // namespace

void runsCommand(const QStringList& arguments)
{
    const Arguments parser(
        arguments, "PROJECT [RUN...]",
        QString("Lists the runs in a project, shows the summary of one, or changes some.\n") + runChoiceHelp,
        {{"find", "Choose only the runs that contain all these words, as whole words.", "words"},
         {"name", "Give the runs this name.", "text"},
         {"note", "Give the runs this note.", "text"},
         {"copy-to", "Add the runs to another project, creating it if need be.", "file"},
         {"delete", "Delete the runs permanently. With --copy-to, that moves them."},
         {"yes", "Delete what --find has found without asking."},
         {"check", "Verify every checksum, and list the damaged runs. Exit with 1 if there is damage."},
         {"json", "Print JSON."},
         {"quiet", "Print no messages."}});
    const QStringList choices = parser.positionalArguments().mid(1);
    if (parser.positionalArguments().value(0).isEmpty())
        throw parser.usageError("Give a project file.");
    const bool alters = parser.isSet("name") || parser.isSet("note") || parser.isSet("delete");
    if (alters && choices.isEmpty() && parser.value("find").trimmed().isEmpty())
        throw parser.usageError("Say which runs to change.");

    if (parser.isSet("check") && (alters || parser.isSet("copy-to")))
        throw parser.usageError("--check cannot be combined with an option that changes runs.");

    Project project = Project::open(parser.positionalArguments().front());
    const bool readsAll = parser.isSet("check") || (parser.isSet("copy-to") && choices.isEmpty());
    QList<Run> runs = project.runs(readsAll ? Project::Check::Whole : Project::Check::Quick);
    if (!choices.isEmpty())
        runs = among(runs, chosenIds(runs, choices.join(','), project.path()));
    if (parser.isSet("find"))
        runs.removeIf(
            [search = RunSearch(parser.value("find"))](const Run& run) { return !search.finds(run); });

    if (parser.isSet("check")) {
        check(project, runs, parser);
    } else if (alters || parser.isSet("copy-to")) {
        change(project, readsAll ? withoutDamaged(runs, project.path()) : runs, parser);
    } else if (!choices.isEmpty() && runs.size() == 1 && !parser.isSet("json")) {
        if (isDamaged(runs.front()))
            project.requireWhole(runs.front().id);
        printResult(summaryOf(masked(project.run(runs.front().id))));
    } else {
        list(project, runs, parser);
    }
    if (const auto away = static_cast<std::uint64_t>(project.submissions().size());
        away > 0 && !parser.isSet("quiet"))
        printMessage(
            QString("warpbench: %1 with Slurm. 'warpbench remote collect' brings back what has ended.")
                .arg(formatCount(away, "job is", "jobs are")));
}

} // namespace warpbench::cli
