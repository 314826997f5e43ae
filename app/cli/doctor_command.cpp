#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/terminal_job.h"
#include "core/base/file_names.h"
#include "core/doctor/describe.h"
#include "core/doctor/doctor_job.h"
#include "core/doctor/fix/journal.h"
#include "core/doctor/json_fields.h"
#include "core/doctor/snapshot_file.h"
#include "core/report/plain_text.h"
#include "cuda/doctor/launch_probe.h"

#include <QFileInfo>

namespace warpbench::cli {
namespace {

using namespace doctor;

QList<QCommandLineOption> options()
{
    return {{"program", "Also look at a program, a library or a Python environment's folder.", "file"},
            {"log", "Diagnose a log, or '-' for standard input. Alone, it ignores this machine.", "file"},
            {"inf", "Say whether this driver INF file lists the card in a dxdiag --log.", "file"},
            {"snapshot", "Diagnose a saved machine instead of this one.", "file"},
            {"save-snapshot", "Save what was seen, without names and private paths.", "file"},
            forceOption(),
            {"env", "Check as if this variable were set. It can be given several times.", "name=value"},
            {"timeout", "Seconds to wait for the test launch and build (10).", "seconds"},
            {"all", "Also list every library and the compatibility table."},
            {"apply", "Preview the fix with this number, apply it if confirmed, and check again.", "number"},
            {"yes", "Confirm --apply without being asked."},
            {"journal", "List the fixes that were applied."},
            {"undo", "Undo the change with this number in the journal.", "number"},
            projectOption(),
            {"json", "Print JSON."},
            quietOption()};
}

Destination snapshotFile(const Arguments& arguments)
{
    return arguments.destination("save-snapshot", {arguments.value("program"), arguments.value("log"),
                                                   arguments.value("inf"), arguments.value("snapshot")});
}

void requireSense(const Arguments& arguments)
{
    for (const QString& option : QStringList{"program", "log", "inf", "snapshot", "save-snapshot"}) {
        if (arguments.isSet(option) && arguments.value(option).isEmpty())
            throw arguments.usageError(QString("--%1 needs the name of a file.").arg(option));
    }
    if (arguments.isSet("snapshot") &&
        (arguments.isSet("program") || arguments.isSet("env") || arguments.isSet("apply")))
        throw arguments.usageError(
            "--program, --env and --apply are for this machine, not for a --snapshot.");
    if (arguments.isSet("inf") && !arguments.isSet("log"))
        throw arguments.usageError("--inf needs the --log that dxdiag saved.");
    if (arguments.isSet("apply") && arguments.isSet("json"))
        throw arguments.usageError("--apply shows a preview, so it does not go with --json.");
    if (arguments.isSet("save-snapshot"))
        snapshotFile(arguments).require(Content::Text);
}

Settings settingsFrom(const Arguments& arguments)
{
    requireSense(arguments);
    const auto path = [&](const char* option) {
        const QString given = arguments.value(option);
        if (!given.isEmpty() && given != "-")
            requireUtf8Path(given);
        return given.isEmpty() || given == "-" || !targetIn(arguments).isEmpty()
                   ? given
                   : QFileInfo(given).absoluteFilePath();
    };
    Settings settings{!arguments.isSet("snapshot") && (!arguments.isSet("log") || arguments.isSet("program")),
                      path("program"),
                      path("log"),
                      {},
                      path("inf"),
                      path("snapshot"),
                      {},
                      arguments.positiveNumber("timeout", Settings().limitSeconds)};
    for (const QString& pair : arguments.values("env")) {
        if (pair.indexOf('=') < 1)
            throw arguments.usageError(QString("--env takes NAME=VALUE, not '%1'.").arg(pair));
        settings.variables[pair.section('=', 0, 0)] = pair.section('=', 1);
    }
    return settings;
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
    Table table{{}, {{"Change", true}, {"Time"}, {"State"}, {"What"}}, {}};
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
        throw Error(ErrorCode::Usage,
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

} // namespace

void doctorCommand(const QStringList& arguments)
{
    const Arguments parser(
        arguments, {},
        "Finds why CUDA does not work on this machine, for a program, or in a log, and guides the fix.\n"
        "The exit code is 1 if it finds an error.",
        options() + targetOptions());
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
    const Settings settings = settingsFrom(parser);
    Run run = executeInTerminal({jobKind, settings.toJson()}, parser);
    if (parser.isSet("apply"))
        run = applyFix(run, settings, parser);
    if (parser.isSet("save-snapshot"))
        saveSnapshot(snapshotOf(run), snapshotFile(parser));
    printDiagnosis(run, parser);
    if (findingsOf(run).value(0).severity == "error")
        throw Exit(1);
}

void probeCommand(const QStringList& arguments)
{
    const Arguments parser(arguments, {}, "Tries a launch for the doctor, and prints what it saw as JSON.",
                           {});
    printJson(encode(gpu::probeLaunch()).toObject());
}

} // namespace warpbench::cli
