#include "tests/support/system.h"

#include <QDir>
#include <QUuid>

#include <windows.h>

namespace warpbench::test {

/// The event goes to all on a console, so this process joins the program's own, and takes no notice itself.
void interrupt(const QProcess& process)
{
    SetConsoleCtrlHandler([](DWORD /*event*/) { return TRUE; }, TRUE);
    FreeConsole();
    if (AttachConsole(static_cast<DWORD>(process.processId())) == 0 ||
        GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0) == 0)
        qFatal("Cannot send Ctrl+C: error %lu", GetLastError());
    FreeConsole();
}

void killProcess(qint64 id)
{
    HANDLE process = OpenProcess(PROCESS_TERMINATE, FALSE, static_cast<DWORD>(id));
    TerminateProcess(process, 1);
    CloseHandle(process);
}

bool isRunning(qint64 id)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(id));
    const bool isWaitedFor = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return isWaitedFor;
}

Outcome runTyped(const QString& line, const QStringList& environment)
{
    const QString folder = QDir::toNativeSeparators(QFileInfo(programPath()).path());
    QProcess process;
    process.setProcessEnvironment(
        environmentWith(environment + QStringList{"PATH=" + folder + ';' + qEnvironmentVariable("PATH")}));
    process.setNativeArguments("/d /c " + line);
    process.start("cmd.exe", QStringList());
    return outcomeOf(process);
}

/// Each look at the pipe takes up an instance.
Pipe::Pipe(const Scratch& /*scratch*/)
    : m_path(R"(\\.\pipe\)" + QUuid::createUuid().toString(QUuid::Id128) + R"(\pipe)")
{
    for (int count = 0; count < 64; ++count)
        m_instances << CreateNamedPipeW(m_path.toStdWString().c_str(), PIPE_ACCESS_OUTBOUND, PIPE_TYPE_BYTE,
                                        PIPE_UNLIMITED_INSTANCES, 4096, 0, 0, nullptr);
}

Pipe::~Pipe()
{
    for (HANDLE instance : m_instances)
        CloseHandle(instance);
}

bool Pipe::tryToSend(const QByteArray& bytes)
{
    return m_instances.removeIf([&](HANDLE instance) {
        DWORD count = 0;
        return WriteFile(instance, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) != 0 &&
               CloseHandle(instance) != 0;
    }) > 0;
}

} // namespace warpbench::test
