#include "app/cli/cancellation.h"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdlib>

namespace warpbench::cli {
namespace {

using namespace std::chrono_literals;

// Global, because a signal handler can reach nothing else.
std::atomic<bool> isRequested = false;
std::atomic<bool> isFinishRequested = false;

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

void finishUnlessTyped(int signal, siginfo_t* sender, void* /*context*/)
{
    if (signal != SIGINT || sender->si_code != SI_KERNEL)
        Cancellation::requestFinish();
}

} // namespace

Cancellation::Cancellation(Signals meaning)
    : m_watcher([this](const std::stop_token& finished) { watch(finished); })
{
    handleSignals({SIGINT, SIGTERM, SIGHUP}, meaning == Signals::Cancel ? cancel : finishUnlessTyped);
    if (meaning ==
        Signals::Finish) // Ctrl+\ and a scheduler's warnings are for the program. It would inherit SIG_IGN.
        handleSignals({SIGQUIT, SIGUSR1, SIGUSR2}, [](int, siginfo_t*, void*) {});

    (void)std::signal(SIGXFSZ, SIG_IGN); // A file-size limit is then a write error like any other.
}

Cancellation::~Cancellation()
{
    handleSignals({SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1, SIGUSR2}, nullptr);
}

void Cancellation::requestFinish()
{
    isFinishRequested = true;
}

void Cancellation::request()
{
    isRequested = true;
}

void Cancellation::watch(const std::stop_token& finished)
{
    std::mutex mutex;
    std::condition_variable_any never;
    std::unique_lock lock(mutex);
    const auto finishesWithin = [&](std::chrono::milliseconds time) {
        return never.wait_for(lock, finished, time, [&] { return finished.stop_requested(); });
    };
    while (!isRequested) {
        if (isFinishRequested)
            m_finishSource.request_stop();
        if (finishesWithin(20ms))
            return;
    }
    m_source.request_stop();
    if (!finishesWithin(2s))
        std::_Exit(cancelledExitCode);
}

} // namespace warpbench::cli
