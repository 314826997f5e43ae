// Only a Wine thread can start another, so one is always kept waiting, and starts its successor when it takes
// work. So no callback waits for another to end.
//
// ExitProcess kills these threads wherever they are, and Linux's CUDA then still waits for its callbacks. So
// they never hold a lock, and whoever waits for one also watches for the program's end.

#include "cuda/wine/callbacks.h"
#include "cuda/wine/wine_api.h"

#include <semaphore.h>

#include <atomic>
#include <ctime>

namespace warpbench::wine {
namespace {

/// It is never torn down, since CUDA may call back while the destructors run.
class Signal {
public:
    explicit Signal(unsigned count) { sem_init(&m_semaphore, 0, count); }

    void give() { sem_post(&m_semaphore); }

    /// Returns false if the program ends first.
    bool take()
    {
        constexpr long secondNs = 1'000'000'000;
        while (!isProgramEnding()) {
            timespec limit{};
            clock_gettime(CLOCK_REALTIME, &limit);
            const long laterNs = limit.tv_nsec + secondNs / 10;
            limit = {limit.tv_sec + laterNs / secondNs, laterNs % secondNs};
            if (sem_timedwait(&m_semaphore, &limit) == 0)
                return true;
        }
        return false;
    }

private:
    sem_t m_semaphore{};
};

struct RemoteTask {
    const std::function<void()>& work;
    Signal isDone{0};
};

RemoteTask* tray = nullptr;
Signal trayIsFree(1);
Signal trayIsFull(0);
std::atomic<int> idleCount = 0;

/// Wine's own record of the thread cannot tell, because CUDA's threads inherit it.
thread_local bool isKnownToWine = false;

void serve();

void addThread()
{
    ++idleCount;
    startWineThread(serve);
}

void serve()
{
    isKnownToWine = true;
    while (trayIsFull.take()) {
        RemoteTask& task = *tray;
        if (--idleCount == 0)
            addThread();
        trayIsFree.give();
        task.work();
        ++idleCount;
        task.isDone.give();
    }
}

} // namespace

void prepareForCallbacks()
{
    static std::atomic_flag hasStarted;
    isKnownToWine = true;
    if (!hasStarted.test_and_set())
        addThread();
}

void runOnWineThread(const std::function<void()>& work)
{
    if (isKnownToWine) {
        work();
    } else if (trayIsFree.take()) {
        RemoteTask task{work};
        tray = &task;
        trayIsFull.give();
        task.isDone.take();
    }
}

} // namespace warpbench::wine
