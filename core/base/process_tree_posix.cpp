#include "core/base/process_tree.h"

#include <QDir>

#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstring>

namespace warpbench {

/// A process that has the terminal must stay in its process group. Any other gets its own.
struct ProcessTree::Family {
    bool hasOwnGroup;
    QByteArray mark;
    pid_t head = 0;

    QList<pid_t> marked() const
    {
        QList<pid_t> ids;
        if (mark.isEmpty())
            return ids;
        for (const QString& id : QDir("/proc").entryList({"[1-9]*"}, QDir::Dirs)) {
            if (QFile file("/proc/" + id + "/environ");
                file.open(QIODevice::ReadOnly) && file.readAll().contains(mark + '\0'))
                ids << id.toInt();
        }
        return ids;
    }

    /// The head comes first, or it might see the others end and report success.
    void send(int signal, bool isHeadRunning) const
    {
        QList<pid_t> ids = marked();
        ids.removeIf([this](pid_t id) { return id == head || (hasOwnGroup && getpgid(id) == head); });
        if (head != 0 && (hasOwnGroup || isHeadRunning))
            ids.prepend(hasOwnGroup ? -head : head);
        for (const pid_t id : ids)
            ::kill(id, signal);
    }
};

ProcessTree::ProcessTree(bool sharesTerminal, const QString& mark)
    : m_family(new Family{!sharesTerminal, QFile::encodeName(mark)})
{
    setChildProcessModifier([sharesTerminal, parent = getpid()] {
        (void)std::signal(SIGXFSZ, SIG_DFL);
        if (!sharesTerminal) {
            setpgid(0, 0);
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            if (getppid() != parent) // It has died already, so no signal will come.
                _exit(1);
        }
    });
}

ProcessTree::~ProcessTree()
{
    if (state() != NotRunning) {
        killAll();
        waitForFinished(3000);
    }
}

bool ProcessTree::launch(const QString& program, const QStringList& arguments)
{
    start(program, arguments);
    const bool hasStarted = waitForStarted(-1);
    m_family->head = static_cast<pid_t>(processId());
    return hasStarted;
}

void ProcessTree::askAllToEnd()
{
    m_family->send(SIGTERM, state() != NotRunning);
}

void ProcessTree::killAll()
{
    m_family->send(SIGKILL, state() != NotRunning);
}

qsizetype ProcessTree::survivorCount() const
{
    // Wine starts a console and a desktop for a program, and they linger.
    return std::ranges::count_if(m_family->marked(), [](pid_t id) {
        QFile file(QString("/proc/%1/cmdline").arg(id));
        const QByteArray command = file.open(QIODevice::ReadOnly) ? file.read(64) : QByteArray();
        return !command.startsWith(R"(C:\windows\system32\conhost.exe)") &&
               !command.startsWith(R"(C:\windows\system32\explorer.exe)");
    });
}

int ProcessTree::shellExitCode() const
{
    return exitStatus() == CrashExit ? 128 + exitCode() : exitCode();
}

QString ProcessTree::crash() const
{
    return exitStatus() == CrashExit ? QString("signal %1 (%2)").arg(exitCode()).arg(strsignal(exitCode()))
                                     : QString();
}

} // namespace warpbench
