#include "core/trace/record/traced_program.h"

#include "core/base/error.h"
#include "core/base/process_tree.h"
#include "core/base/system.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QStandardPaths>
#include <QStringDecoder>
#include <QThread>

namespace warpbench::trace {
namespace {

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

QString findProgram(const Settings& settings, const QProcessEnvironment& environment)
{
    if (!QDir(settings.folder).exists())
        throw Error(ErrorCode::BadInput, QString("There is no folder %1.").arg(settings.folder));
    const QString name = settings.command.front();
    const QFileInfo file(locate(settings, environment));
    if (!file.isFile())
        throw Error(ErrorCode::BadInput, QString("Cannot run %1: there is no such program.").arg(name),
                    QFileInfo(QDir(settings.folder), name).isFile() ? QString("Write it as ./%1.").arg(name)
                                                                    : "");
    if (!file.isExecutable())
        throw Error(ErrorCode::BadInput, QString("Cannot run %1: it is not marked as executable.").arg(name));
    return file.filePath();
}

QProcessEnvironment environmentFor(const Settings& settings, const Recording& recording,
                                   const JobContext& context)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    if (!settings.sharesTerminal)
        environment.insert("PYTHONUNBUFFERED", "1");
    for (const auto& [name, value] : settings.variables.asKeyValueRange())
        environment.insert(name, value);
    if (const QString other = environment.value("CUDA_INJECTION64_PATH"); !other.isEmpty())
        context.notify(
            {true, QString("CUDA allows one profiler, so the one that CUDA_INJECTION64_PATH names (%1) "
                           "was left out.")
                       .arg(other)});
    const QMap<QString, QString> tracing = recording.variables(settings.recordsArguments);
    for (const auto& [name, value] : tracing.asKeyValueRange())
        environment.insert(name, value);
    return environment;
}

void launch(ProcessTree& program, const Settings& settings, const QProcessEnvironment& environment)
{
    program.setProcessEnvironment(environment);
    program.setWorkingDirectory(settings.folder);
    program.setProcessChannelMode(settings.sharesTerminal ? QProcess::ForwardedChannels
                                                          : QProcess::MergedChannels);
    if (settings.sharesTerminal)
        program.setInputChannelMode(QProcess::ForwardedInputChannel);
    else
        program.setStandardInputFile(QProcess::nullDevice());
    if (!program.launch(findProgram(settings, environment), settings.command.mid(1)))
        throw Error(ErrorCode::BadInput,
                    QString("Cannot run %1: %2.").arg(settings.command.front(), program.errorString()));
}

} // namespace

Ending runTraced(const Settings& settings, const Recording& recording, const JobContext& context)
{
    ProcessTree program(settings.sharesTerminal, recording.mark());
    launch(program, settings, environmentFor(settings, recording, context));
    Ending ending;
    QStringDecoder decoder(QStringDecoder::System);
    QDeadlineTimer killAt(QDeadlineTimer::Forever);
    do {
        throwIfStopped(context.stop);
        if (context.finish.stop_requested() && !std::exchange(ending.wasStopped, true)) {
            program.askAllToEnd();
            killAt.setRemainingTime(gracePeriodMs);
        }
        if (killAt.hasExpired())
            program.killAll();
        program.waitForFinished(pollMs);
        if (settings.sharesTerminal)
            continue;
        const QString printed = QString(decoder.decode(program.readAll())).right(maxOutputLetters);
        ending.output = (ending.output + printed).right(maxOutputLetters);
        QJsonObject update = recording.counts();
        update["output"] = printed;
        update["command"] = QJsonArray::fromStringList(settings.command);
        context.publish(update);
    } while (program.state() != QProcess::NotRunning);

    if (ending.wasStopped) {
        while (!killAt.hasExpired() && program.survivorCount() > 0)
            QThread::msleep(pollMs);
        program.killAll();
    }
    ending.exitCode = program.shellExitCode();
    ending.crash = program.crash();
    ending.survivorCount = ending.wasStopped ? 0 : program.survivorCount();
    return ending;
}

} // namespace warpbench::trace
