#include "app/cli/terminal.h"

#include <windows.h>

namespace warpbench::cli {
namespace {

std::atomic<Cancellation::Signals> currentMeaning = Cancellation::Signals::Cancel;

/// Runs on a thread of its own.
BOOL WINAPI onConsoleEvent(DWORD event)
{
    const bool isTyped = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    using enum Cancellation::Signals;
    if (!isTyped && (currentMeaning == CancelRemote || currentMeaning == FinishRemote))
        return FALSE;
    if (currentMeaning == Cancel || currentMeaning == CancelRemote)
        Cancellation::request();
    else if (currentMeaning == FinishRemote)
        Cancellation::requestFinishFirst();
    else if (!isTyped)
        Cancellation::requestFinish();
    if (!isTyped)
        Sleep(INFINITE); // A console that is closing ends the process as soon as this returns.
    return TRUE;
}

} // namespace

void catchInterrupts(Cancellation::Signals meaning)
{
    currentMeaning = meaning;
    releaseInterrupts(); // It would be added a second time.
    SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

void releaseInterrupts()
{
    SetConsoleCtrlHandler(onConsoleEvent, FALSE);
}

void outliveClosedPipes() {}

void setTerminalEcho(bool isOn)
{
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    if (DWORD mode = 0; GetConsoleMode(input, &mode) != 0)
        SetConsoleMode(input, isOn ? mode | ENABLE_ECHO_INPUT : mode & ~DWORD{ENABLE_ECHO_INPUT});
}

} // namespace warpbench::cli
