#include "tests/support/servers.h"

#include "core/base/shell.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QJsonDocument>
#include <QStandardPaths>
#include <QSysInfo>
#include <QThread>

#include <netinet/in.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <random>

namespace warpbench::test {
namespace {

constexpr const char* systemPath = "/usr/sbin:/usr/bin:/sbin:/bin";

QString pathOf(const QString& program)
{
    return QStandardPaths::findExecutable(program, QString(systemPath).split(':'));
}

Outcome runTool(const QString& program, const QStringList& arguments, const QStringList& environment = {})
{
    QProcess process;
    process.setProcessEnvironment(environmentWith(environment));
    process.start(pathOf(program), arguments);
    process.closeWriteChannel();
    return outcomeOf(process);
}

/// Ports that are free, and all different.
QStringList freePorts(int count)
{
    QStringList ports;
    QList<int> sockets;
    for (int index = 0; index < count; ++index) {
        sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
        socklen_t size = sizeof address;
        auto* general = reinterpret_cast<sockaddr*>(&address);
        sockets << socket(AF_INET, SOCK_STREAM, 0);
        if (bind(sockets.back(), general, size) == 0)
            getsockname(sockets.back(), general, &size);
        ports << QString::number(ntohs(address.sin_port));
    }
    std::ranges::for_each(sockets, close);
    return ports;
}

QString userName()
{
    const passwd* entry = getpwuid(getuid());
    return entry ? entry->pw_name : "";
}

/// Those with both texts among their arguments and variables.
QList<qint64> processesWith(const QString& argument, const QString& mark)
{
    QList<qint64> ids;
    for (const QString& id : QDir("/proc").entryList({"[0-9]*"})) {
        const QByteArray line = readFile("/proc/" + id + "/cmdline").replace('\0', ' ');
        if (line.contains(argument.toUtf8()) &&
            (line + readFile("/proc/" + id + "/environ")).contains(mark.toUtf8()))
            ids << id.toLongLong();
    }
    return ids;
}

constexpr const char* sshdConfiguration = R"conf(ListenAddress 127.0.0.1:%2
HostKey %1/host-key
AuthorizedKeysFile %1/key.pub
PidFile none
StrictModes no
UsePAM no
PasswordAuthentication no
KbdInteractiveAuthentication no
SetEnv HOME=%1/home
ForceCommand /bin/sh %1/session
)conf";

constexpr const char* sshConfiguration = R"conf(Host behind
    ProxyJump box
Host stranger
    UserKnownHostsFile %1/other-hosts
Host nowhere
    Port %3
Host *
    HostName 127.0.0.1
    Port %2
    IdentityFile %1/key
    IdentitiesOnly yes
    IdentityAgent none
    UserKnownHostsFile %1/known-hosts
    GlobalKnownHostsFile none
    BatchMode yes
)conf";

constexpr const char* slurmConfiguration = R"conf(ClusterName=test
SlurmctldHost=%2(127.0.0.1)
SlurmctldPort=%3
SlurmUser=%4
SlurmdUser=%4
AuthType=auth/munge
CredType=cred/munge
AuthInfo=socket=%1/munge
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
StateSaveLocation=%1/state
SlurmdSpoolDir=%1/%n
SlurmctldPidFile=%1/slurmctld.pid
SlurmdPidFile=%1/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/affinity
TaskProlog=%1/prolog
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=2
JobAcctGatherType=jobacct_gather/linux
JobAcctGatherFrequency=task=1
JobAcctGatherParams=OverMemoryKill
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
GresTypes=gpu
ReturnToService=2
MailProg=/bin/true
PartitionName=main Nodes=ALL Default=YES State=UP
)conf";

} // namespace

Daemons::~Daemons()
{
    for (; !m_processes.empty(); m_processes.pop_back()) {
        m_processes.back()->terminate();
        m_processes.back()->waitForFinished();
    }
}

bool Daemons::require(const QStringList& programs)
{
    for (const QString& program : programs) {
        if (pathOf(program).isEmpty())
            m_problem = program + " is not installed.";
    }
    return m_problem.isEmpty();
}

void Daemons::start(const QString& program, const QStringList& arguments, const QStringList& environment)
{
    QProcess& process = *m_processes.emplace_back(std::make_unique<QProcess>());
    process.setProcessEnvironment(environmentWith(environment));
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setStandardOutputFile(m_folder.path("log"), QIODevice::Append);
    process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
    process.start(pathOf(program), arguments);
    process.waitForStarted();
}

bool Daemons::await(const std::function<bool()>& isReady)
{
    const auto hasEnded = [](const auto& process) {
        return process->waitForFinished(0) || process->state() == QProcess::NotRunning;
    };
    for (const QDeadlineTimer deadline(std::chrono::minutes(1)); !isReady(); QThread::msleep(100)) {
        if (deadline.hasExpired() || std::ranges::any_of(m_processes, hasEnded)) {
            m_problem =
                "The server did not start. " + QString::fromUtf8(readFile(m_folder.path("log")).right(600));
            return false;
        }
    }
    return true;
}

SshServer::SshServer()
{
    if (!require({"sshd", "ssh", "ssh-keygen"}))
        return;
    const Scratch& files = folder();
    const QString root = QDir::cleanPath(files.path());
    const QStringList ports = freePorts(2);
    QDir().mkpath(home());
    if (getuid() == 0)
        QDir().mkpath("/run/sshd"); // Root's sshd insists on it.
    for (const char* key : {"key", "host-key"})
        runTool("ssh-keygen", {"-q", "-t", "ed25519", "-N", "", "-f", files.path(key)});
    files.write("known-hosts",
                "[127.0.0.1]:" + ports[0].toUtf8() + ' ' + readFile(files.path("host-key.pub")));
    setEnvironment({});
    const QString client =
        files.write("client.conf", QString(sshConfiguration).arg(root, ports[0], ports[1]).toUtf8());
    qputenv("WARPBENCH_SSH", "ssh -F " + client.toUtf8());
    start("sshd", {"-D", "-e", "-f",
                   files.write("server.conf", QString(sshdConfiguration).arg(root, ports[0]).toUtf8())});
    await([&] { return runTool("ssh", {"-F", client, "box", "true"}).exitCode == 0; });
}

/// A start-up file that chatters is common, and must do no harm.
void SshServer::setEnvironment(const QStringList& pairs, bool hasWarpbench) const
{
    const QString path = (hasWarpbench ? QFileInfo(programPath()).path() + ':' : QString()) + systemPath;
    folder().write("session", QString("printf 'Welcome!'; cd; exec env %1 sh -c \"$SSH_ORIGINAL_COMMAND\"\n")
                                  .arg(commandLine(QStringList{"PATH=" + path} + pairs))
                                  .toUtf8());
}

QStringList SshServer::cached(const QString& part) const
{
    return QDir(home(".cache/warpbench/" + part)).entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
}

QList<qint64> SshServer::processes(const QString& command) const
{
    return processesWith("warpbench " + command, "HOME=" + folder().path("home"));
}

QList<qint64> SshServer::clients() const
{
    return processesWith("ssh -F " + folder().path("client.conf"), {});
}

SlurmCluster::SlurmCluster(int nodeCount)
{
    if (!require({"munged", "mungekey", "slurmctld", "slurmd", "sbatch"}))
        return;
    const Scratch& files = folder();
    const QString root = QDir::cleanPath(files.path());
    const QString host = QSysInfo::machineHostName().section('.', 0, 0);
    const QStringList ports = freePorts(nodeCount + 1);
    QString configuration = QString(slurmConfiguration).arg(root, host, ports[0], userName());
    for (int node = 1; node <= nodeCount; ++node)
        configuration += QString("NodeName=n%1 NodeHostname=%2 NodeAddr=127.0.0.1 Port=%3 CPUs=2 "
                                 "RealMemory=16000 Gres=gpu:2\n")
                             .arg(QString::number(node), host, ports[node]);
    files.write("slurm.conf", configuration.toUtf8());
    files.write("gres.conf", "Name=gpu File=/dev/null\nName=gpu File=/dev/zero\n");
    QFile::setPermissions(files.write("prolog", "#!/bin/sh\ncat " + root.toUtf8() +
                                                    "/$SLURMD_NODENAME.exports 2>/dev/null\nexit 0\n"),
                          QFile::ReadOwner | QFile::ExeOwner);

    runTool("mungekey", {"--create", "--keyfile", files.path("munge.key")});
    start("munged",
          {"--foreground", "--force", "--key-file", files.path("munge.key"), "--socket", files.path("munge"),
           "--pid-file", files.path("munge.pid"), "--seed-file", files.path("munge.seed")});
    if (!await([&] { return QFile::exists(files.path("munge")); }))
        return;
    start("slurmctld", {"-D"}, {setting()});
    for (int node = 1; node <= nodeCount; ++node) {
        QDir().mkpath(files.path(QString("n%1").arg(node)));
        start("slurmd", {"-D", "-N", QString("n%1").arg(node)}, {setting()});
    }
    await([&] { return run("sinfo", {"--noheader", "--Node", "--format=%T"}).count("idle\n") == nodeCount; });
}

QString SlurmCluster::run(const QString& program, const QStringList& arguments) const
{
    return QString::fromUtf8(runTool(program, arguments, {setting()}).out);
}

QStringList writeGenomes(const Scratch& scratch, int queryCount)
{
    constexpr qsizetype length = 12'000;
    std::mt19937 random(7); // NOLINT(cert-msc32-c,cert-msc51-cpp)
    QByteArray bases(2 * length, 'A');
    std::ranges::generate(bases, [&] { return "ACGT"[random() % 4]; });
    QStringList paths{scratch.write("reference.fa", ">one\n" + bases.first(length) + "\n>two\n" +
                                                        bases.sliced(length) + '\n')};
    for (int query = 0; query < queryCount; ++query) {
        QByteArray text;
        for (int record = 0; record < 2; ++record) {
            QByteArray piece =
                bases.mid(static_cast<qsizetype>(random() % (length + length / 2)), length / 3);
            for (qsizetype at = 90; at < piece.size(); at += 90 + static_cast<qsizetype>(random() % 200))
                piece.replace(
                    at, 1,
                    QList<QByteArray>{"A", "C", "N", "", "GT"}.at(static_cast<qsizetype>(random() % 5)));
            text += QString(">q%1.%2\n").arg(query).arg(record).toUtf8() + piece + '\n';
        }
        paths << scratch.write(QString("query%1.fa").arg(query), text);
    }
    return paths;
}

} // namespace warpbench::test
