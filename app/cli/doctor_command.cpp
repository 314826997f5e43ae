#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/job_arguments.h"
#include "app/cli/terminal_job.h"
#include "core/base/file_names.h"
#include "core/base/json_fields.h"
#include "core/doctor/describe.h"
#include "core/doctor/doctor_job.h"
#include "core/doctor/fix/journal.h"
#include "core/kinds/kinds.h"
#include "core/report/plain_text.h"
#include "cuda/doctor/launch_probe.h"
#include "registry.h"

#include <QFileInfo>

#include <iostream>

namespace warpbench::cli {
namespace {

using namespace doctor;

QList<QCommandLineOption> options()
{
    return {
        {"save-snapshot", "Save the doctor's observations as JSON, without names and private paths.", "file"},
        forceOption(),
        {"all", "Also list every library and the compatibility table."},
        {"ask", "If several causes fit, ask for a command's output and wait for you to paste it."},
        {"apply", "Preview the fix with this number, apply it if confirmed, and check again.", "number"},
        {"yes", "Confirm --apply without being asked."},
        {"journal", "List the fixes that were applied."},
        {"undo", "Undo the change with this number in the journal.", "number"},
        {"json", "Print JSON."}};
}

/// With whole paths for this machine's files, since a fix's commands name them.
Request requestFrom(const JobArguments& arguments)
{
    Request request = arguments.request();
    const JobProfile profile = profileOf(request);
    const bool isLocal = targetIn(arguments).isEmpty();
    for (const QString& key : profile.inputKeys + profile.programKeys) {
        const QString path = request.settings.value(key).toString();
        if (path.isEmpty() || path == "-")
            continue;
        requireUtf8Path(path);
        if (isLocal)
            request.settings[key] = QFileInfo(path).absoluteFilePath();
    }
    return request;
}

void printDiagnosis(const Run& run, const Arguments& arguments)
{
    if (arguments.isSet("json")) {
        QJsonObject json = run.toJson();
        json.remove("result");
        json["findings"] = run.result["findings"];
        json["snapshot"] = run.bulk;
        printJson(json);
        return;
    }
    const Snapshot snapshot = snapshotOf(run);
    QString text;
    for (const Topic& topic : evidenceTopics(snapshot)) {
        if (arguments.isSet("all") || (topic.title != "Libraries" && topic.title != "Compatibility"))
            text += toPlainText(topic.table) + '\n';
    }
    printResult(text + toPlainText(snapshot, findingsOf(run)));
}

void printJournal(bool asJson)
{
    const QList<Change> changes = Journal().changes();
    Table table{{}, {{"Change", true}, {"Time"}, {"State"}, {"What"}}};
    for (const Change& change : changes)
        table.rows << Table::Row{{QString::number(change.id), change.time,
                                  change.isUndone ? "Undone" : "Applied", change.description}};
    if (asJson)
        printJson({{"changes", encode(changes)}});
    else
        printResult(changes.isEmpty() ? "No fix has been applied.\n" : toPlainText(table));
}

/// Returns the diagnosis from after the fix.
Run applyFix(const Run& before, Settings settings, const Arguments& arguments)
{
    QList<std::pair<Finding, Action>> offers;
    for (const Finding& finding : findingsOf(before)) {
        for (const Fix& fix : finding.fixes)
            offers.append({finding, fix.action});
    }
    const auto [finding, action] = offers.value(arguments.positiveNumber("apply", 0) - 1);
    if (action.kind.isEmpty())
        throw UsageError(
            QString("Fix %1 is not one that Warpbench can apply.").arg(arguments.value("apply")));
    Journal journal;
    const Change planned = journal.plan(action);
    printResult(planned.preview() + '\n');
    if (!arguments.isSet("yes") && !isConfirmed())
        throw Cancelled();
    printResult(
        QString("Done. 'warpbench doctor --undo %1' takes it back.\n").arg(journal.apply(planned).id));

    Run after = executeInTerminal({jobKind, settingsAfter(action, std::move(settings)).toJson()}, arguments);
    printResult(QString(hasCause(after, finding.cause) ? "It did not work: '%1' is still found.\n\n"
                                                       : "It worked: '%1' is gone.\n\n")
                    .arg(finding.title));
    return after;
}

/// Returns the last diagnosis. An answer ends with a line that holds only a dot, or with the input.
Run converse(Run run, Settings settings, const Arguments& arguments)
{
    for (QStringList asked;;) {
        const Finding first = findingsOf(run).value(0);
        if (first.check.isEmpty() || asked.contains(first.check))
            return run;
        asked << first.check;
        printMessage(QString("%1: %2.\nTo be sure, run this and paste its output. End with a dot on a line "
                             "of its own.\n    %3")
                         .arg(rankOf(first), first.title, first.check));
        QString answer;
        for (std::string line; std::getline(std::cin, line) && QString::fromStdString(line).trimmed() != ".";)
            answer += QString::fromStdString(line) + '\n';
        if (answer.trimmed().isEmpty())
            return run;
        settings.answerText += answer;
        run = executeInTerminal({jobKind, settings.toJson()}, arguments);
    }
}

void doctorCommand(const QStringList& arguments)
{
    const JobArguments parser(
        settingTable(), arguments, {},
        "Finds why CUDA does not work on this machine, for a program, or in a log, and guides the fix.\n"
        "The exit code is 1 if it finds an error.",
        options());
    const auto isSet = [&](const QString& option) { return parser.isSet(option); };
    if (!targetIn(parser).isEmpty() && std::ranges::any_of(QStringList{"apply", "undo", "journal"}, isSet))
        throw parser.usageError("--apply, --undo and --journal are for this machine. Log in to the other, "
                                "and run the doctor there.");
    if (parser.isSet("undo")) {
        printResult("Undone: " + Journal().undo(parser.positiveNumber("undo", 0)).description + '\n');
        return;
    }
    if (parser.isSet("journal")) {
        printJournal(parser.isSet("json"));
        return;
    }
    const Request request = requestFrom(parser);
    const Settings settings = Settings::fromJson(request.settings);
    if (parser.isSet("apply") && !settings.snapshotPath.isEmpty())
        throw parser.usageError("--apply is for this machine, not for a --snapshot.");
    if (parser.isSet("apply") && parser.isSet("json"))
        throw parser.usageError("--apply shows a preview, so it does not go with --json.");
    if (parser.isSet("ask") && (settings.logPath.isEmpty() || settings.logPath == "-"))
        throw parser.usageError("--ask needs a --log in a file, since the answers come on standard input.");
    const Destination snapshotFile =
        parser.destination("save-snapshot", profileOf(request).inputsIn(request.settings));
    if (!snapshotFile.path.isEmpty())
        snapshotFile.require(Content::Snapshot);

    Run run = executeInTerminal(request, parser);
    if (parser.isSet("ask"))
        run = converse(run, settings, parser);
    if (parser.isSet("apply"))
        run = applyFix(run, settings, parser);
    if (!snapshotFile.path.isEmpty())
        saveSnapshot(snapshotOf(run), snapshotFile);
    printDiagnosis(run, parser);
    if (findingsOf(run).value(0).severity == "error")
        throw Exit(1);
}

} // namespace

void probeCommand(const QStringList& arguments)
{
    const Arguments parser(arguments, {}, "Tries a launch for the doctor, and prints what it saw as JSON.",
                           {});
    printJson(encode(gpu::probeLaunch()).toObject());
}

} // namespace warpbench::cli

warpbench::cli::Command warpbench::doctor::Registration::command()
{
    return {jobKind, "Find why CUDA fails on this machine, for a program or in a log", cli::doctorCommand};
}
