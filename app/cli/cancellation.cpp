#include "app/cli/cancellation.h"

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdlib>

namespace warpbench::cli {
namespace {

using namespace std::chrono_literals;

/// Global, because a signal handler can reach nothing else.
std::atomic<bool> isRequested = false;

void handleSignals(void (*handler)(int))
{
    // A signal that the shell set to be ignored, as for a background job, stays so.
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (std::signal(signal, handler) == SIG_IGN)
            (void)std::signal(signal, SIG_IGN);
    }
}

} // namespace

Cancellation::Cancellation() : m_watcher([this](const std::stop_token& finished) { watch(finished); })
{
    handleSignals([](int) { request(); });

    (void)std::signal(SIGXFSZ, SIG_IGN); // A file-size limit is then a write error like any other.
}

Cancellation::~Cancellation()
{
    handleSignals(SIG_DFL);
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
        if (finishesWithin(20ms))
            return;
    }
    m_source.request_stop();
    if (!finishesWithin(2s))
        std::_Exit(cancelledExitCode);
}

} // namespace warpbench::cli
