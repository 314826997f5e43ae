#include "core/base/process_tree.h"

#include <QMap>

#include <windows.h>

namespace warpbench {

/// A job object, which holds a process and all that it starts.
struct ProcessTree::Family {
    bool sharesTerminal = false;
    HANDLE job = CreateJobObjectW(nullptr, nullptr);
    PROCESS_INFORMATION* starting = nullptr;
    DWORD head = 0;

    void setLimits(DWORD flags) const
    {
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags = flags | JOB_OBJECT_LIMIT_BREAKAWAY_OK;
        SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof(limits));
    }
};

ProcessTree::ProcessTree(bool sharesTerminal, const QString& /*mark*/) : m_family(std::make_unique<Family>())
{
    m_family->sharesTerminal = sharesTerminal;
    m_family->setLimits(sharesTerminal ? 0 : JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE);
    setCreateProcessArgumentsModifier([family = m_family.get()](CreateProcessArguments* arguments) {
        family->starting = arguments->processInformation;
        arguments->flags |= CREATE_SUSPENDED; // So that it starts nothing before it is in the job.
        if (!family->sharesTerminal)
            arguments->flags |= CREATE_NEW_PROCESS_GROUP;
        // Ctrl+Break reaches only those on our console, even if that has no window.
        if (GetConsoleCP() != 0)
            arguments->flags &= ~static_cast<DWORD>(CREATE_NO_WINDOW);
    });
}

ProcessTree::~ProcessTree()
{
    if (state() != NotRunning) {
        killAll();
        waitForFinished(3000);
    }
    m_family->setLimits(0); // What it has left in the background may go on.
    CloseHandle(m_family->job);
}

bool ProcessTree::launch(const QString& program, const QStringList& arguments)
{
    start(program, arguments);
    if (state() == NotRunning)
        return false;
    m_family->head = m_family->starting->dwProcessId;
    AssignProcessToJobObject(m_family->job, m_family->starting->hProcess);
    ResumeThread(m_family->starting->hThread);
    return true;
}

/// A program with windows takes the one request, and a console program the other.
void ProcessTree::askAllToEnd()
{
    terminate();
    if (!m_family->sharesTerminal && m_family->head != 0)
        GenerateConsoleCtrlEvent(CTRL_BREAK_EVENT, m_family->head);
}

void ProcessTree::killAll()
{
    TerminateJobObject(m_family->job, STATUS_CONTROL_C_EXIT);
}

qsizetype ProcessTree::survivorCount() const
{
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION counts{};
    QueryInformationJobObject(m_family->job, JobObjectBasicAccountingInformation, &counts, sizeof(counts),
                              nullptr);
    return counts.ActiveProcesses;
}

int ProcessTree::shellExitCode() const
{
    return exitCode();
}

QString ProcessTree::crash() const
{
    static const QMap<DWORD, QString> meanings{{STATUS_ACCESS_VIOLATION, " (access violation)"},
                                               {STATUS_CONTROL_C_EXIT, " (interrupted)"},
                                               {STATUS_DLL_NOT_FOUND, " (a DLL is missing)"},
                                               {STATUS_STACK_BUFFER_OVERRUN, " (aborted)"},
                                               {STATUS_STACK_OVERFLOW, " (stack overflow)"}};
    const auto status = static_cast<DWORD>(exitCode());
    return exitStatus() == CrashExit
               ? "status 0x" + QString::number(status, 16).toUpper() + meanings.value(status)
               : QString();
}

} // namespace warpbench
