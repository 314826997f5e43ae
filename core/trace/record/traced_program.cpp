#include "core/trace/record/traced_program.h"

#include "core/base/error.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QProcess>
#include <QStandardPaths>
#include <QStringDecoder>
#include <QThread>

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>

namespace warpbench::trace {
namespace {

constexpr int pollMs = 100;
constexpr int gracePeriodMs = 3000;
constexpr qsizetype maxOutputLetters = 1 << 16;

/// As a shell in that folder and with that environment would find it.
QString findProgram(const Settings& settings, const QProcessEnvironment& environment)
{
    if (!QDir(settings.folder).exists())
        throw Error(ErrorCode::BadInput, QString("There is no folder %1.").arg(settings.folder));
    const QString name = settings.command.front();
    const QFileInfo file(
        name.contains('/')
            ? QDir(settings.folder).absoluteFilePath(name)
            : QStandardPaths::findExecutable(name, environment.value("PATH").split(QDir::listSeparator())));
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

/// A program that has the terminal must stay in its process group. Any other gets its own, to be stopped
/// whole.
class Program : public QProcess {
public:
    Program(const Settings& settings, const Recording& recording, const QProcessEnvironment& environment)
        : m_recording(recording), m_hasOwnGroup(!settings.sharesTerminal)
    {
        setProcessEnvironment(environment);
        setWorkingDirectory(settings.folder);
        setProcessChannelMode(m_hasOwnGroup ? MergedChannels : ForwardedChannels);
        if (m_hasOwnGroup)
            setStandardInputFile(nullDevice());
        else
            setInputChannelMode(ForwardedInputChannel);
        setChildProcessModifier([hasOwnGroup = m_hasOwnGroup] {
            (void)std::signal(SIGXFSZ, SIG_DFL);
            if (hasOwnGroup) {
                setpgid(0, 0);
                prctl(PR_SET_PDEATHSIG, SIGKILL);
            }
        });
        start(findProgram(settings, environment), settings.command.mid(1));
        if (!waitForStarted(-1))
            throw Error(ErrorCode::BadInput,
                        QString("Cannot run %1: %2.").arg(settings.command.front(), errorString()));
        m_id = static_cast<pid_t>(processId());
    }

    ~Program() override
    {
        if (state() != NotRunning) {
            send(SIGKILL);
            waitForFinished(gracePeriodMs);
        }
    }
    Q_DISABLE_COPY_MOVE(Program)

    /// To it and to all that it has started. It comes first, or it might see them end and report success.
    void send(int signal) const
    {
        QList<int> ids = m_recording.processIds();
        ids.removeIf([this](int id) { return id == m_id || (m_hasOwnGroup && getpgid(id) == m_id); });
        if (m_hasOwnGroup || state() != NotRunning)
            ids.prepend(m_hasOwnGroup ? -m_id : m_id);
        for (const int id : ids)
            ::kill(id, signal);
    }

private:
    const Recording& m_recording;
    bool m_hasOwnGroup;
    pid_t m_id = 0;
};

} // namespace

Ending runTraced(const Settings& settings, const Recording& recording, const JobContext& context)
{
    Program program(settings, recording, environmentFor(settings, recording, context));
    Ending ending;
    QStringDecoder decoder(QStringDecoder::System);
    QDeadlineTimer killAt(QDeadlineTimer::Forever);
    do {
        throwIfStopped(context.stop);
        if (context.finish.stop_requested() && !std::exchange(ending.wasStopped, true)) {
            program.send(SIGTERM);
            killAt.setRemainingTime(gracePeriodMs);
        }
        if (killAt.hasExpired())
            program.send(SIGKILL);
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
        while (!killAt.hasExpired() && !recording.processIds().isEmpty())
            QThread::msleep(pollMs);
        program.send(SIGKILL);
    }
    ending.signal = program.exitStatus() == QProcess::CrashExit ? program.exitCode() : 0;
    ending.exitCode = ending.signal == 0 ? program.exitCode() : 128 + ending.signal;
    return ending;
}

} // namespace warpbench::trace
