#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/terminal_job.h"
#include "core/base/printable.h"
#include "core/kinds/kinds.h"
#include "core/kinds/rerun.h"
#include "core/project/project.h"
#include "core/project/run_choice.h"
#include "core/report/plain_text.h"

#include <QFileInfo>

#include <iostream>

namespace warpbench::cli {
namespace {

using State = Rerun::Input::State;

/// Files go in turn to the inputs that are not as and where they were.
void findInputs(Rerun& rerun, const Arguments& arguments)
{
    QStringList files = arguments.values("input");
    for (qsizetype index = 0; index < rerun.inputs().size() && !files.isEmpty(); ++index) {
        if (rerun.inputs()[index].state != State::Same)
            rerun.substitute(index, QFileInfo(files.takeFirst()).absoluteFilePath());
    }
    if (!files.isEmpty())
        throw arguments.usageError(
            QString("No missing or changed input is left for %1 to replace.").arg(files.front()));
    for (const QString& folder : arguments.values("inputs-in"))
        rerun.search(folder);
    const auto missing = std::ranges::find(rerun.inputs(), State::Missing, &Rerun::Input::state);
    if (missing != rerun.inputs().end())
        throw InputError(
            missing->path == "-" ? "An input came from standard input, and was not kept."
                                 : QString("The input %1 is not there.").arg(missing->path),
            "--inputs-in FOLDER looks for it by its content, and --input FILE takes a file in its place.");
}

Request agreedRequest(Rerun& rerun, const Arguments& arguments)
{
    const Repetition repetition = rerun.repetition();
    QStringList notes{commandFor(repetition)};
    QStringList cautions = repetition.cautions;
    for (const auto& [saved, path, state] : rerun.inputs()) {
        if (state == State::Moved)
            notes << QString("%1 is now %2, with the same content.").arg(saved.path, path);
        else if (state == State::Changed)
            cautions << QString("%1 differs from the file that the run read.").arg(path);
    }
    const bool asks = !cautions.isEmpty() && !arguments.isSet("yes");
    if (asks && !repetition.code.isEmpty())
        std::cerr << printable(repetition.code).toStdString(); // A mask could hide some of it.
    for (const QString& line : asks || !arguments.isSet("quiet") ? notes + cautions : QStringList())
        printMessage(printableLine(line));
    if (asks && !isConfirmed())
        throw JobError("The job was not run.", "--yes runs it without asking.");
    for (const QString& name : rerun.missingSecrets()) {
        const QString value = askForSecret(QString("The value of %1 was not saved. Type it:").arg(name));
        if (value.isEmpty())
            throw JobError(QString("The job was not run, because it needs the value of %1.").arg(name),
                           "Type it when asked, or set the variable of that name.");
        rerun.setSecret(name, value);
    }
    return rerun.repetition().request;
}

} // namespace

void againCommand(const QStringList& arguments)
{
    const Arguments parser(
        arguments, "PROJECT [RUN]",
        "Runs a saved run's job again with the same settings, and adds the new run to the project.\n"
        "Without RUN it is the last. It asks first if an input has changed, or if the job starts a program\n"
        "or goes to another machine. It runs where it ran before, unless --on says otherwise.\n"
        "The exit code is the one that the job's own command would give.",
        QList<QCommandLineOption>{
            {"inputs-in", "Look in this folder for inputs that have moved.", "folder"},
            {"input", "Use this file in place of the next input that has moved or changed.", "file"},
            {"yes", "Do not ask."},
            {"project", "Add the run to this project instead.", "file"},
            {"json", "Print JSON."},
            quietOption()} +
            targetOptions());
    const QStringList given = parser.positionalArguments();
    if (given.value(0).isEmpty() || given.size() > 2)
        throw parser.usageError("Give a project file, and at most one run.");
    const QString& source = given.front();
    const QList<qint64> ids = chosenIds(Project::open(source).runs(), given.value(1, "last"), source);
    if (ids.size() != 1)
        throw parser.usageError("Give one run.");
    const QString target = parser.isSet("project") ? parser.projectPath() : source;
    Project::requireUsable(target);

    Rerun rerun(Project::open(source).run(ids.front()), source);
    const QString where = targetIn(parser, rerun.repetition().target);
    if (parser.isSet("on"))
        rerun.setTarget(where);
    findInputs(rerun, parser);
    const Request request = agreedRequest(rerun, parser);

    const Run run = TerminalJob(parser, false, where).run(request, {target, {}});
    for (qsizetype index = 0; const auto& [saved, path, state] : rerun.inputs()) {
        // Only the job itself can read what is on the target.
        if (run.inputs.value(index++).checksum != saved.checksum && state == State::Remote)
            printMessage(printableLine(QString("Warning: %1 has changed since the earlier run.").arg(path)));
    }
    if (run.bulk.contains("output") && !parser.isSet("quiet"))
        printMessage(run.bulk["output"].toString());
    if (parser.isSet("json"))
        printJson(run.toJson());
    else
        printResult(toPlainText(describe(run)) +
                    QString("\nThis is run %1 of %2.\n").arg(QString::number(run.id), target));
    throw Exit(exitCodeOf(run));
}

} // namespace warpbench::cli
