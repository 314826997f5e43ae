#include "core/trace/record/traced_program.h"

#include "core/base/file_names.h"
#include "core/base/process_tree.h"
#include "core/base/secrets.h"
#include "core/base/system.h"
#include "core/base/units.h"
#include "core/doctor/doctor_job.h"
#include "core/wine/bridge.h"
#include "core/wine/launch.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QProcessEnvironment>
#include <QStandardPaths>
#include <QStringDecoder>
#include <QThread>

namespace warpbench::trace {
namespace {

void installIfHarmless(const wine::Prefix& prefix, const JobContext& context)
{
    const wine::Prefix::State state = prefix.state();
    if (state == wine::Prefix::State::Installed)
        return;
    if (const QStringList rivals = prefix.rivals(); !rivals.isEmpty())
        throw JobError(
            QString("The prefix %1 has another %2 in the bridge's place.").arg(prefix.path(), rivals.front()),
            "Install the bridge first. That sets it aside until the bridge is removed.");
    prefix.install();
    context.notify(
        {false, QString(state == wine::Prefix::State::Absent
                            ? "The Wine bridge was installed in %1. 'warpbench wine remove' takes it out."
                            : "The Wine bridge in %1 was brought up to date.")
                    .arg(prefix.path())});
}

/// Readies the prefix and `environment` for a Windows program, and warns of what will stop it. The bridge is
/// installed if that displaces nothing. `programPath` may be empty if only Wine can find the program. Returns
/// Wine's own path.
QString prepareForWine(const QString& prefixPath, const QString& programPath,
                       QProcessEnvironment& environment, const JobContext& context)
{
    const wine::Prefix prefix(prefixPath);
    prefix.requireUsable();
    QString wine = wine::requireWine(environment);
    environment.insert("WINEPREFIX", prefix.path());
    const doctor::BridgeSupport support = doctor::bridgeSupport(programPath, environment);
    installIfHarmless(prefix, context);
    for (const doctor::Finding& finding : support.findings) {
        if (finding.severity == "error")
            context.notify({true, finding.summary + " 'warpbench doctor --program' says what to do."});
    }
    wine::addBridge(environment, prefix, support.runtimes);
    return wine;
}

constexpr int pollMs = 100;
constexpr int gracePeriodMs = 3000;
constexpr qsizetype maxOutputLetters = 1 << 16;

/// As a shell in that folder and with that environment would find it. On Windows that adds an extension, and
/// looks in the folder first.
QString locate(const Settings& settings, const QProcessEnvironment& environment)
{
    const QString name = settings.command.front();
    const QString inFolder = QDir(settings.folder).absoluteFilePath(name);
    if (const QFileInfo file(inFolder); isWindows && !file.isFile()) {
        if (QString found = QStandardPaths::findExecutable(file.fileName(), {file.path()}); !found.isEmpty())
            return found;
    }
    return settings.namesProgramByPath() || (isWindows && QFileInfo(inFolder).isFile())
               ? inFolder
               : QStandardPaths::findExecutable(name, environment.value("PATH").split(QDir::listSeparator()));
}

Error cannotRun(const Settings& settings, const QString& reason, const QString& advice = {})
{
    return {ErrorCode::BadInput, QString("Cannot run %1: %2.").arg(settings.command.front(), reason), advice};
}

Error noSuchProgram(const Settings& settings)
{
    const QString name = settings.command.front();
    return cannotRun(settings, "there is no such program",
                     QFileInfo(settings.pathOf(name)).isFile() ? QString("Write it as ./%1.").arg(name) : "");
}

QString findProgram(const Settings& settings, const QProcessEnvironment& environment)
{
    const QFileInfo file(locate(settings, environment));
    if (!file.isFile())
        throw noSuchProgram(settings);
    if (!file.isExecutable())
        throw cannotRun(settings, "it is not marked as executable");
    return file.filePath();
}

/// What is started: the program itself, or Wine.
struct Start {
    QStringList command;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    QString winePrefix;
};

Start startFor(const Settings& settings, const JobContext& context)
{
    requireUtf8Path(settings.folder);
    if (!QDir(settings.folder).exists())
        throw InputError(QString("There is no folder %1.").arg(settings.folder));
    Start start;
    if (!settings.sharesTerminal)
        start.environment.insert("PYTHONUNBUFFERED", "1");
    for (const auto& [name, value] : settings.variables.asKeyValueRange())
        start.environment.insert(name, value);

    const QString name = settings.command.front();
    const QString path = settings.pathOf(name);
    const bool isForWindows = wine::needsWine(path);
    if (!isForWindows && settings.winePrefix.isEmpty()) {
        start.command = QStringList{findProgram(settings, start.environment)} + settings.command.mid(1);
        return start;
    }
    if (settings.namesProgramByPath() && name.mid(1, 1) != ":" && !QFileInfo(path).isFile())
        throw noSuchProgram(settings);
    start.winePrefix =
        settings.winePrefix.isEmpty() ? wine::prefixPathIn(start.environment) : settings.winePrefix;
    start.command =
        QStringList{prepareForWine(start.winePrefix, isForWindows ? path : "", start.environment, context)} +
        settings.command;
    return start;
}

void addTracing(Start& start, const Settings& settings, const Recording& recording, const JobContext& context)
{
    if (const QString other = start.environment.value("CUDA_INJECTION64_PATH"); !other.isEmpty())
        context.notify(
            {true, QString("CUDA allows one profiler, so the one that CUDA_INJECTION64_PATH names (%1) "
                           "was left out.")
                       .arg(other)});
    QMap<QString, QString> tracing = recording.variables(settings);
    if (settings.recordsOperators)
        tracing["PYTHONPATH"] =
            joinedParts({recording.addOperatorHook(), start.environment.value("PYTHONPATH")},
                        QString(QDir::listSeparator()));
    if (!start.winePrefix.isEmpty())
        tracing.remove("NVTX_INJECTION64_PATH"); // The program would load it as a DLL.
    for (const auto& [name, value] : tracing.asKeyValueRange())
        start.environment.insert(name, value);
}

void launch(ProcessTree& program, const Settings& settings, const Start& start)
{
    program.setProcessEnvironment(start.environment);
    program.setWorkingDirectory(settings.folder);
    program.setProcessChannelMode(settings.sharesTerminal ? QProcess::ForwardedChannels
                                                          : QProcess::MergedChannels);
    if (settings.sharesTerminal)
        program.setInputChannelMode(QProcess::ForwardedInputChannel);
    else
        program.setStandardInputFile(QProcess::nullDevice());
    if (!program.launch(start.command.front(), start.command.mid(1)))
        throw cannotRun(settings, program.errorString());
}

/// With a second for the last records to arrive.
QDeadlineTimer endOfRecording(const Settings& settings)
{
    return settings.durationSeconds > 0
               ? QDeadlineTimer(qRound64(1000 * (settings.delaySeconds + settings.durationSeconds + 1)))
               : QDeadlineTimer(QDeadlineTimer::Forever);
}

void sayRecordingIsOver(const Recording& recording, const JobContext& context)
{
    context.progress(
        {QString("Recorded. Until the program ends, %1 opens as a trace").arg(recording.folder()),
         std::nullopt});
}

} // namespace

ProgramExit runProgram(const Settings& settings, const Recording* recording, const JobContext& context)
{
    Start start = startFor(settings, context);
    std::optional<wine::WineServer> services;
    if (recording && !start.winePrefix.isEmpty())
        services.emplace(start.environment, context.stop);
    if (recording)
        addTracing(start, settings, *recording, context);
    ProcessTree program(settings.sharesTerminal, recording ? recording->mark() : QString());
    launch(program, settings, start);
    ProgramExit ending;
    ending.winePrefix = start.winePrefix;
    QStringDecoder decoder(QStringDecoder::System);
    QDeadlineTimer killAt(QDeadlineTimer::Forever);
    QDeadlineTimer recordingEnds = endOfRecording(settings);
    do {
        throwIfStopped(context.stop);
        if (recording && recordingEnds.hasExpired()) {
            recordingEnds = QDeadlineTimer::Forever;
            ending.outlivedRecording = true;
            sayRecordingIsOver(*recording, context);
        }
        if (context.finish.stop_requested() && !std::exchange(ending.wasStopped, true)) {
            program.askAllToEnd();
            killAt.setRemainingTime(gracePeriodMs);
        }
        if (killAt.hasExpired())
            program.killAll();
        program.waitForFinished(pollMs);
        if (settings.sharesTerminal)
            continue;
        const QByteArray bytes = program.readAll();
        const QString printed = decoder.decode(bytes);
        ending.output = (ending.output + printed).right(2 * maxOutputLetters);
        QJsonObject update = recording ? recording->counts() : QJsonObject();
        if (settings.publishesBytes)
            update["bytes"] = QString::fromLatin1(bytes.toBase64());
        else
            update["output"] = printed.right(maxOutputLetters);
        update["command"] = QJsonArray::fromStringList(settings.command);
        context.publish(update);
    } while (program.state() != QProcess::NotRunning);

    if (ending.wasStopped) {
        while (!killAt.hasExpired() && program.survivorCount() > 0)
            QThread::msleep(pollMs);
        program.killAll();
    }
    // The cut must not part a secret from its name.
    ending.output = maskSecrets(
        ending.output, std::max<qsizetype>(0, ending.output.size() - maxOutputLetters), ending.output.size());
    ending.exitCode = program.shellExitCode();
    ending.crash = program.crash();
    ending.survivorCount = ending.wasStopped ? 0 : program.survivorCount();
    return ending;
}

qint64 startDetached(const Settings& settings)
{
    const Start start = startFor(settings, {});
    QProcess process;
    process.setProgram(start.command.front());
    process.setArguments(start.command.mid(1));
    process.setProcessEnvironment(start.environment);
    process.setWorkingDirectory(settings.folder);
    process.setStandardInputFile(QProcess::nullDevice());
    qint64 id = 0;
    if (!process.startDetached(&id))
        throw cannotRun(settings, process.errorString());
    return id;
}

} // namespace warpbench::trace
