#include "app/cli/terminal.h"

#include <termios.h>
#include <unistd.h>

#include <csignal>

namespace warpbench::cli {
namespace {

/// A null handler restores the default.
void handleSignals(std::initializer_list<int> numbers, void (*handler)(int, siginfo_t*, void*))
{
    for (const int signal : numbers) {
        struct sigaction action = {};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler == SIG_IGN) // As the shell sets it for a background job.
            continue;
        action.sa_handler = SIG_DFL;
        action.sa_flags = handler ? SA_SIGINFO | SA_RESTART : 0;
        if (handler)
            action.sa_sigaction = handler;
        sigaction(signal, &action, nullptr);
    }
}

void cancel(int /*signal*/, siginfo_t* /*sender*/, void* /*context*/)
{
    Cancellation::request();
}

void finishFirst(int /*signal*/, siginfo_t* /*sender*/, void* /*context*/)
{
    Cancellation::requestFinishFirst();
}

void finishUnlessTyped(int signal, siginfo_t* sender, void* /*context*/)
{
    if (signal != SIGINT || sender->si_code != SI_KERNEL)
        Cancellation::requestFinish();
}

} // namespace

void catchInterrupts(Cancellation::Signals meaning)
{
    using enum Cancellation::Signals;
    if (meaning == Cancel) {
        handleSignals({SIGINT, SIGTERM, SIGHUP}, cancel);
    } else if (meaning == Finish) {
        handleSignals({SIGINT, SIGTERM, SIGHUP}, finishUnlessTyped);
        // Ctrl+\ and a scheduler's warnings are for the program. It would inherit SIG_IGN.
        handleSignals({SIGQUIT, SIGUSR1, SIGUSR2}, [](int, siginfo_t*, void*) {});
    } else {
        handleSignals({SIGINT, SIGTERM}, meaning == CancelRemote ? cancel : finishFirst);
        handleSignals({SIGHUP}, nullptr);
    }

    (void)std::signal(SIGXFSZ, SIG_IGN); // A file-size limit is then a write error like any other.
}

void releaseInterrupts()
{
    handleSignals({SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2}, nullptr);
}

void outliveClosedPipes()
{
    (void)std::signal(SIGPIPE, SIG_IGN);
}

void setTerminalEcho(bool isOn)
{
    termios mode{};
    if (tcgetattr(STDIN_FILENO, &mode) != 0)
        return;
    mode.c_lflag = isOn ? mode.c_lflag | ECHO : mode.c_lflag & ~tcflag_t{ECHO};
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

} // namespace warpbench::cli
