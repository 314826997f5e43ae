#include "core/remote/remote_shell.h"

#include "core/base/process.h"
#include "core/base/saturated.h"
#include "core/base/system.h"
#include "core/base/units.h"

#include <QElapsedTimer>
#include <QRegularExpression>
#include <QVersionNumber>

#include <csignal>

namespace warpbench::remote {
namespace {

constexpr int pollMs = 50;
constexpr qint64 chunkBytes = 1 << 20;

QStringList sshClient()
{
    const QStringList command = QProcess::splitCommand(qEnvironmentVariable("WARPBENCH_SSH"));
    return command.isEmpty() ? QStringList{"ssh"} : command;
}

QString clientVersion()
{
    constexpr double limitSeconds = 5;
    return runProcess({sshClient().front(), {"-V"}, limitSeconds}, {}).messages;
}

QStringList sshCommand(const Target& target, bool mayAsk)
{
    QStringList command = sshClient();
    // As scp does, since what a host's configuration has for typed sessions would get in the way.
    command << "-T" << "-x" << "-oRemoteCommand=none" << "-oClearAllForwardings=yes";
    if (!mayAsk)
        command << "-oBatchMode=yes";
    if (target.port > 0)
        command << "-p" << QString::number(target.port);
    if (!target.user.isEmpty())
        command << "-l" << target.user;
    return command << "--" << QString(target.host).remove('[').remove(']');
}

QString adviceOn(const QString& complaint, const Target& target)
{
    const QString command = QString("ssh %1%2%3")
                                .arg(target.port > 0 ? QString("-p %1 ").arg(target.port) : "",
                                     target.user.isEmpty() ? "" : target.user + '@', target.host);
    if (complaint.contains("has changed"))
        return "Another machine may be posing as it. Ask its administrator before you remove the old key.";
    if (complaint.contains("Host key verification failed"))
        return QString("Run '%1' once in a terminal, and check the key that it shows.").arg(command);
    if (complaint.contains("Permission denied"))
        return QString("'%1' must work. ").arg(command) + silentLoginAdvice(isWindows, clientVersion());
    return QString("Check that '%1' works in a terminal.").arg(command);
}

} // namespace

QString silentLoginAdvice(bool isOnWindows, const QString& clientVersion)
{
    // Windows' OpenSSH cannot share a connection, and SSH_ASKPASS_REQUIRE came with 8.4.
    static const QRegularExpression banner(R"(OpenSSH\D*(\d+\.\d+))");
    const auto version = QVersionNumber::fromString(banner.match(clientVersion).captured(1));
    QString advice = QString("For the window it must ask nothing: use ssh-agent, or %1.")
                         .arg(isOnWindows ? "let SSH_ASKPASS name a program that can ask"
                                          : "share a connection with ControlMaster");
    if (version.isNull() || version >= QVersionNumber(8, 4))
        return advice;
    return advice +
           QString(" This OpenSSH is %1, and SSH_ASKPASS needs 8.4 or later.").arg(version.toString());
}

double patienceSeconds()
{
    constexpr double least = 2;
    return std::max(least, parseSeconds(qEnvironmentVariable("WARPBENCH_SSH_TIMEOUT")).value_or(60));
}

RemoteShell::RemoteShell(Target target, const QString& script, Prompts prompts, std::stop_token stop)
    : m_target(std::move(target)), m_stop(std::move(stop))
{
    start(prompts);
    // The script goes by standard input, so that the user's own shell has no say in it. The braces make sh
    // read it all before it runs. The echo ends whatever a start-up file has printed.
    write(QString("{ echo\n%1\nexit; }\n").arg(script).toUtf8());
    QByteArray line;
    while (!line.startsWith(greeting))
        line = readLine();
    m_firstWords = QString::fromUtf8(line.sliced(QByteArrayView(greeting).size())).trimmed();
    m_hasGreeted = true;
    m_process.readAllStandardError(); // A login's banner.
}

RemoteShell::~RemoteShell()
{
    // The end of its input tells the other side to clear up, and that is worth a short wait.
    constexpr int clearUpMs = 5000;
    m_process.closeWriteChannel();
    m_process.closeReadChannel(QProcess::StandardOutput);
    if (!m_hasGreeted || m_isSilent || !m_process.waitForFinished(clearUpMs)) {
        m_process.terminate(); // So that ssh can mend the terminal after a prompt.
        if (!m_process.waitForFinished(4 * pollMs))
            m_process.kill();
        m_process.waitForFinished(clearUpMs);
    }
}

void RemoteShell::start(Prompts prompts)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    const bool usesAskpass = prompts == Prompts::Refused && environment.contains("SSH_ASKPASS");
    if (usesAskpass)
        environment.insert("SSH_ASKPASS_REQUIRE", "force");
    m_process.setProcessEnvironment(environment);
#ifdef Q_OS_UNIX
    // Ctrl+C is for the job, and the connection must live to pass it on.
    m_process.setChildProcessModifier([] { (void)std::signal(SIGINT, SIG_IGN); });
#endif
    QStringList command{"sh"};
    if (!m_target.host.isEmpty())
        command = sshCommand(m_target, prompts == Prompts::Allowed || usesAskpass) + command;
    m_process.start(command.front(), command.mid(1));
    if (!m_process.waitForStarted(-1))
        throw JobError(QString("Cannot reach %1: %2 did not start.").arg(m_target.name(), command.front()),
                       m_target.host.isEmpty() ? "Name the cluster's login node, as in slurm://host."
                                               : "Install the OpenSSH client.");
}

bool RemoteShell::isOpen()
{
    return !m_isSilent && !m_process.waitForFinished(0) && m_process.state() == QProcess::Running;
}

/// Returns false if the script ends first, or nothing moves either way. Until the greeting there is no limit,
/// since the user may be typing.
bool RemoteShell::waitUntil(const std::function<bool()>& isReady)
{
    // Turns are counted rather than timed, so that a pause of this process is not taken for silence.
    const auto maxIdleTurns = rounded<qint64>(patienceSeconds() * 1000 / pollMs);
    for (qint64 idleTurns = 0; !isReady();) {
        throwIfStopped(m_stop);
        m_isSilent = m_hasGreeted && idleTurns > maxIdleTurns;
        if (m_isSilent || m_process.state() == QProcess::NotRunning)
            return false;
        QElapsedTimer turn;
        turn.start();
        if (m_process.bytesToWrite() > 0 ? m_process.waitForBytesWritten(pollMs)
                                         : m_process.waitForReadyRead(pollMs))
            idleTurns = 0;
        else if (!m_process.waitForFinished(static_cast<int>(std::max<qint64>(0, pollMs - turn.elapsed()))))
            ++idleTurns;
    }
    return true;
}

QByteArray RemoteShell::readLine()
{
    if (!waitUntil([this] { return m_process.canReadLine(); }))
        fail();
    return m_process.readLine();
}

QByteArray RemoteShell::readSome(qint64 maxBytes)
{
    throwIfStopped(m_stop);
    if (!waitUntil([this] { return m_process.bytesAvailable() > 0; }))
        fail();
    return m_process.read(std::min(maxBytes, m_process.bytesAvailable()));
}

void RemoteShell::writeFrom(QIODevice& source, qint64 sizeBytes, const Counter& count)
{
    for (qint64 done = 0; done < sizeBytes; count(done)) {
        const QByteArray chunk = source.read(std::min(chunkBytes, sizeBytes - done));
        if (chunk.isEmpty())
            throw InputError("A file shrank, or could not be read, while it was being sent.");
        write(chunk);
        done += chunk.size();
        if (waitUntil([this] { return m_process.bytesToWrite() == 0; }))
            continue;
        if (m_isSilent)
            fail();
        return;
    }
}

std::optional<QString> RemoteShell::finish()
{
    constexpr int sshFailure = 255;
    m_process.closeWriteChannel();
    if (!waitUntil([this] { return m_process.state() == QProcess::NotRunning; }) ||
        m_process.exitStatus() == QProcess::CrashExit || m_process.exitCode() == sshFailure)
        fail();
    return m_process.exitCode() == 0 ? std::nullopt : std::optional(lastWords());
}

QString RemoteShell::lastWords()
{
    constexpr qsizetype maxLines = 2;
    constexpr qsizetype maxLetters = 400;
    const QStringList lines = QString::fromLocal8Bit(m_process.readAllStandardError()).trimmed().split('\n');
    return lines.mid(std::max<qsizetype>(0, lines.size() - maxLines))
        .join(' ')
        .simplified()
        .right(maxLetters);
}

void RemoteShell::fail()
{
    QString complaint = m_isSilent
                            ? QString("It has not answered for %1.").arg(formatSeconds(patienceSeconds()))
                            : lastWords();
    if (!complaint.isEmpty() && !complaint.endsWith('.'))
        complaint += '.';
    if (!m_hasGreeted)
        throw JobError(QString("Cannot connect to %1. %2").arg(m_target.name(), complaint).trimmed(),
                       adviceOn(complaint, m_target));
    throw JobError(QString("The connection to %1 was lost. %2").arg(m_target.name(), complaint).trimmed());
}

} // namespace warpbench::remote
