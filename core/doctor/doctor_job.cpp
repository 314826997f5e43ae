#include "core/doctor/doctor_job.h"

#include "core/doctor/describe.h"
#include "core/doctor/log/log_reader.h"
#include "core/doctor/probe/probes.h"
#include "core/doctor/rules/inference.h"
#include "core/doctor/rules/rulebook.h"
#include "core/input/checksum.h"
#include "core/job/path_marks.h"
#include "core/wine/bridge.h"

#include <QCoreApplication>
#include <QFileInfo>

namespace warpbench::doctor {
namespace {

Snapshot lookAtMachine(const Settings& settings, const JobContext& context)
{
    HostEnvironment here = HostEnvironment::current();
    for (const auto& [name, value] : settings.variables.asKeyValueRange())
        here.variables.insert(name, value);
    context.progress({"Look at this machine", std::nullopt});
    Snapshot snapshot;
    probeSystem(here, snapshot);
    probeInstallations(here, snapshot);
    if (!settings.programPath.isEmpty())
        probeProgram(settings.programPath, here, snapshot);
    context.progress({"Try a launch and a build", std::nullopt});
    probeByRunning(here, QCoreApplication::applicationFilePath(), settings.limitSeconds, snapshot,
                   context.stop);
    probeDeviceNodes(here, snapshot);
    return snapshot;
}

Facts lookAtLog(const Settings& settings, const JobContext& context)
{
    context.progress({"Read the log", std::nullopt});
    QByteArray text = settings.logPath.isEmpty() ? settings.logText.toUtf8()
                                                 : readTextFile(settings.logPath, maxLogBytes, context.stop);
    if (text.isEmpty())
        throw InputError("The log is empty.",
                         "Most programs print errors to standard error, which 2>&1 captures.");
    if (!settings.answerPath.isEmpty())
        text += '\n' + readTextFile(settings.answerPath, maxLogBytes, context.stop);
    text += '\n' + settings.answerText.toUtf8();
    Facts facts = readLog(std::move(text), context.stop);
    if (!settings.infPath.isEmpty())
        checkInf(readTextFile(settings.infPath, maxLogBytes), settings.infPath, facts);
    return facts;
}

QString subjectOf(const Settings& settings)
{
    for (const QString& path : {settings.programPath, settings.snapshotPath, settings.logPath}) {
        if (!path.isEmpty() && path != "-")
            return QFileInfo(QFileInfo(path).absoluteFilePath()).fileName();
    }
    return settings.looksAtMachine ? thisMachine : "a log";
}

} // namespace

Run runDoctor(const QJsonObject& json, const JobContext& context)
{
    const Settings settings = Settings::fromJson(json);
    const bool hasLog = !settings.logPath.isEmpty() || !settings.logText.isEmpty();
    const Facts fromLog = hasLog ? lookAtLog(settings, context) : Facts();
    Snapshot snapshot;
    if (!settings.snapshotPath.isEmpty())
        snapshot = loadSnapshot(settings.snapshotPath);
    else if (settings.looksAtMachine)
        snapshot = lookAtMachine(settings, context);
    snapshot.facts.fillFrom(fromLog);

    Run run;
    const QList<Finding> findings = diagnose(snapshot);
    const bool isPasted = !settings.logText.isEmpty() && !settings.looksAtMachine; // So it has no name.
    const Finding& first = findings.front();
    run.name = isPasted ? (isGuess(first) ? "Log, not certain: " : "Log: ") + first.title
                        : "Diagnosis of " + subjectOf(settings);
    if (isGuess(first) && !(settings.answerPath + settings.answerText).isEmpty())
        context.notify({false, "The answer does not settle the cause. If the question is the same as before, "
                               "try the fixes of the likely cause."});
    run.result = {{"findings", encode(findings)}};
    run.bulk = encode(snapshot).toObject();
    // Only a run that is kept can be run again, and a program may be a gigabyte.
    for (const QString& path : {settings.programPath, settings.logPath, settings.answerPath, settings.infPath,
                                settings.snapshotPath}) {
        if (const auto input = context.keepBlock ? fingerprint(path, context.stop) : std::nullopt)
            run.inputs << *input;
    }
    return run;
}

QList<Finding> findingsOf(const Run& run)
{
    return decode<QList<Finding>>(run.result["findings"]);
}

bool hasCause(const Run& run, const QString& cause)
{
    return std::ranges::any_of(findingsOf(run), [&](const Finding& finding) {
        return finding.cause == cause && finding.severity != "info";
    });
}

Settings settingsAfter(const Action& action, Settings settings)
{
    if (!action.variable.isEmpty())
        settings.variables[action.variable] = action.value;
    // A log tells of the past, and would name the cause for ever.
    settings.logPath = settings.logText = settings.answerPath = settings.answerText = settings.infPath = {};
    settings.looksAtMachine = true;
    return settings;
}

Snapshot snapshotOf(const Run& run)
{
    return decode<Snapshot>(run.bulk);
}

BridgeSupport bridgeSupport(const QString& programPath, const QProcessEnvironment& environment)
{
    HostEnvironment here = HostEnvironment::current();
    here.variables = environment;
    Snapshot snapshot;
    probeSystem(here, snapshot);
    probeInstallations(here, snapshot);
    if (programPath.isEmpty())
        probeWine(here, snapshot);
    else
        probeProgram(programPath, here, snapshot);
    snapshot.facts.add("bridge-installed", {});

    BridgeSupport support{diagnose(snapshot), {}};
    support.findings.removeIf([](const Finding& finding) {
        return !finding.cause.startsWith("wine-") || finding.cause.startsWith("wine-nvcuda-");
    });
    for (const QString& dll : wine::bridgeDlls()) {
        const QString version = wine::runtimeVersionOf(dll);
        if (const QString path = linuxRuntimeFor(version, snapshot); !path.isEmpty())
            support.runtimes[version] = path;
    }
    return support;
}

} // namespace warpbench::doctor
