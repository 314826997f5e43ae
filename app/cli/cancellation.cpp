#include "app/cli/cancellation.h"

#include "app/cli/terminal.h"

#include <condition_variable>
#include <cstdlib>

namespace warpbench::cli {
namespace {

using namespace std::chrono_literals;

// Global, because a signal handler can reach nothing else.
std::atomic<bool> isRequested = false;
std::atomic<bool> isFinishRequested = false;

} // namespace

Cancellation::Cancellation(Signals meaning)
    : m_watcher([this](const std::stop_token& finished) { watch(finished); })
{
    catchInterrupts(meaning);
}

Cancellation::~Cancellation()
{
    releaseInterrupts();
}

void Cancellation::requestFinishFirst()
{
    if (isFinishRequested.exchange(true))
        request();
}

bool Cancellation::wasAskedToFinish()
{
    return isFinishRequested;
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
    if (!finishesWithin(m_isPatient ? 25s : 2s))
        std::_Exit(cancelledExitCode);
}

} // namespace warpbench::cli
