#include "tests/support/system.h"

#include <QFileInfo>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

namespace warpbench::test {

void interrupt(const QProcess& process)
{
    if (process.processId() > 0) // That of one that has ended would mean this whole group.
        kill(static_cast<pid_t>(process.processId()), SIGTERM);
}

void killProcess(qint64 id)
{
    kill(static_cast<pid_t>(id), SIGKILL);
}

/// One that has ended and not been collected has no program.
bool isRunning(qint64 id)
{
    return !QFile::symLinkTarget(QString("/proc/%1/exe").arg(id)).isEmpty();
}

Outcome runTyped(const QString& line, const QStringList& environment)
{
    return runScript(R"(PATH=${0%/*}:$PATH exec env "${@:2}" sh -c "$1")", QStringList{line} + environment);
}

Pipe::Pipe(const Scratch& scratch) : m_path(scratch.path("pipe"))
{
    mkfifo(qPrintable(m_path), 0600);
}

Pipe::~Pipe()
{
    QFile::remove(m_path);
}

bool Pipe::tryToSend(
    const QByteArray& bytes) // NOLINT(readability-make-member-function-const): not on Windows.
{
    QFile file;
    const int descriptor = open(qPrintable(m_path), O_WRONLY | O_NONBLOCK);
    return descriptor >= 0 && file.open(descriptor, QIODevice::WriteOnly, QFile::AutoCloseHandle) &&
           file.write(bytes) == bytes.size();
}

} // namespace warpbench::test
