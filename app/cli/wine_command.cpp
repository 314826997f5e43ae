#include "app/cli/arguments.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/job_arguments.h"
#include "app/cli/program_runs.h"
#include "core/doctor/doctor_job.h"
#include "core/wine/bridge.h"
#include "core/wine/launch.h"

#include <QFileInfo>
#include <QJsonArray>

namespace warpbench::cli {
namespace {

constexpr const char* usage =
    "Usage: warpbench wine run [--trace] -- PROGRAM [ARGS]   Run a Windows CUDA program on the Linux driver\n"
    "       warpbench wine install                           Put the bridge into a Wine prefix\n"
    "       warpbench wine remove                            Leave the prefix as it was before\n"
    "       warpbench wine status                            Show the prefix, Wine and CUDA runtimes in "
    "use\n\n"
    "'warpbench wine COMMAND --help' lists a command's options.";

wine::Prefix prefixFrom(const Arguments& parser)
{
    return wine::Prefix(parser.isSet("prefix") ? parser.filePath("prefix") : wine::prefixPathIn());
}

/// Prints `text`, or with --json the prefix's state and `details`.
void printOutcome(const Arguments& parser, const QString& text, QJsonObject details)
{
    const wine::Prefix prefix = prefixFrom(parser);
    details["prefix"] = prefix.path();
    details["state"] = QStringList{"absent", "outdated", "installed"}.at(static_cast<int>(prefix.state()));
    if (parser.isSet("json"))
        printJson(details);
    else if (!parser.isSet("quiet"))
        printResult(text + '\n');
}

QList<QCommandLineOption> prefixOptions()
{
    return {{"prefix", "The Wine prefix (WINEPREFIX, or ~/.wine).", "folder"},
            {"json", "Print JSON."},
            quietOption()};
}

void install(const QStringList& arguments)
{
    const Arguments parser(
        arguments, {},
        "Copies the bridge's DLLs into a prefix's System32. Existing DLLs of the same names are backed up.",
        prefixOptions());
    const wine::Prefix prefix = prefixFrom(parser);
    const bool isNew = !QFileInfo::exists(prefix.path());
    const QStringList displaced = prefix.install();
    QString text = QString("The bridge is installed in %1.").arg(prefix.path());
    if (isNew)
        text += "\nThat folder did not exist, so it is a new prefix.";
    if (!displaced.isEmpty())
        text += QString("\nSet aside in %1 until it is removed: %2.")
                    .arg(prefix.keptFolder(), displaced.join(", "));
    printOutcome(parser, text, {{"set_aside", QJsonArray::fromStringList(displaced)}});
}

void remove(const QStringList& arguments)
{
    const Arguments parser(
        arguments, {}, "Takes the bridge out of a prefix, and puts back what it displaced.", prefixOptions());
    const wine::Prefix prefix = prefixFrom(parser);
    QString text =
        QString(prefix.state() == wine::Prefix::State::Absent ? "The bridge was not installed in %1."
                                                              : "The bridge is removed from %1.")
            .arg(prefix.path());
    const QStringList restored = prefix.remove();
    if (!restored.isEmpty())
        text += QString("\nPut back: %1.").arg(restored.join(", "));
    printOutcome(parser, text, {{"put_back", QJsonArray::fromStringList(restored)}});
}

void status(const QStringList& arguments)
{
    const Arguments parser(
        arguments, {}, "Shows whether a prefix has the bridge, and the Wine and runtimes that it would use.",
        prefixOptions());
    const wine::Prefix prefix = prefixFrom(parser);
    prefix.requireUsable();
    const QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    const QMap<QString, QString> found = doctor::bridgeSupport({}, environment).runtimes;
    const QString wine = wine::findWine(environment);
    const QStringList states{"not installed", "installed, but incomplete or of another version", "installed"};
    QString text = QString("Prefix   %1\nBridge   %2\nWine     %3")
                       .arg(prefix.path(), states.at(static_cast<int>(prefix.state())),
                            wine.isEmpty() ? "not found" : wine);
    QJsonObject runtimes;
    for (const QString& dll : wine::bridgeDlls()) {
        if (const QString version = wine::runtimeVersionOf(dll); !version.isEmpty()) {
            runtimes[version] = found.value(version);
            text += QString("\nCUDA %1  %2")
                        .arg(version, found.value(version, "no libcudart.so." + version + " was found"));
        }
    }
    printOutcome(parser, text, {{"wine", wine}, {"runtimes", runtimes}});
}

void run(const QStringList& arguments)
{
    const JobArguments parser(
        trace::settingTable(), arguments, "-- PROGRAM [ARGS]",
        "Runs a Windows program under Wine, with its CUDA calls going to the Linux driver. It installs\n"
        "the bridge unless that would replace other DLLs. The exit code is the program's.",
        QList<QCommandLineOption>{
            {"trace",
             "Record every call, with its arguments and result. -o, --project, --json and --on imply it."}} +
            programOptions(),
        Arguments::ParseAsPositionalArguments);
    trace::Settings settings = programSettings(parser);
    const bool isRemote = !targetIn(parser).isEmpty();
    QString& prefix = settings.winePrefix;
    prefix = prefix.isEmpty() ? settings.variables.value("WINEPREFIX") : prefix;
    if (!isRemote)
        prefix = wine::Prefix(prefix.isEmpty() ? wine::prefixPathIn() : prefix).path();
    const bool isTraced =
        isRemote || std::ranges::any_of(QStringList{"trace", "output", "project", "json"},
                                        [&](const QString& option) { return parser.isSet(option); });
    throw Exit(isTraced ? recordInTerminal(settings, parser) : runInTerminal(settings, parser));
}

} // namespace

void wineCommand(const QStringList& arguments)
{
    dispatchSubcommand(arguments,
                       {{"run", run}, {"install", install}, {"remove", remove}, {"status", status}}, usage);
}

} // namespace warpbench::cli
