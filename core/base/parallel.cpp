#include "core/base/parallel.h"

#include "core/base/error.h"
#include "core/base/host_device.h"
#include "core/base/process_limits.h"
#include "core/base/thread_pool.h"

#include <algorithm>
#include <atomic>
#include <latch>
#include <memory>

namespace warpbench {
namespace {

ThreadPool& pool()
{
    static ThreadPool instance(std::min(usableCores(), mostThreads()));
    return instance;
}

/// Shared with the helpers, because one may leave the pool's queue only after the loop has ended.
class Loop {
public:
    Loop(std::size_t count, const std::function<void(std::size_t)>& task)
        : m_count(count), m_task(&task), m_unfinished(static_cast<std::ptrdiff_t>(count))
    {
    }

    void work()
    {
        for (std::size_t index = m_next++; index < m_count; index = m_next++) {
            try {
                if (!m_failed.test())
                    (*m_task)(index);
            } catch (...) {
                if (!m_failed.test_and_set())
                    m_failure = std::current_exception();
            }
            m_unfinished.count_down();
        }
    }

    void finish()
    {
        m_unfinished.wait();
        if (m_failure)
            std::rethrow_exception(m_failure);
    }

private:
    std::size_t m_count;
    const std::function<void(std::size_t)>* m_task;
    std::atomic<std::size_t> m_next = 0;
    std::latch m_unfinished;
    std::atomic_flag m_failed;
    std::exception_ptr m_failure;
};

} // namespace

int threadCount()
{
    return pool().maxThreads();
}

void setThreadCount(int count)
{
    pool().setMaxThreads(std::min(count > 0 ? count : usableCores(), mostThreads()));
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task)
{
    const auto loop = std::make_shared<Loop>(count, task);
    const std::size_t threads = std::min(count, static_cast<std::size_t>(threadCount()));
    try {
        for (std::size_t helper = 1; helper < threads; ++helper)
            pool().start([loop] { loop->work(); });
    } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): those that have started use `task`.
    }
    loop->work();
    loop->finish();
}

void parallelChunks(std::size_t count, std::size_t chunkSize, const std::stop_token& stop,
                    const std::function<void(std::size_t, std::size_t)>& task)
{
    parallelFor(divideRoundingUp(count, chunkSize), [&](std::size_t chunk) {
        throwIfStopped(stop);
        task(chunk * chunkSize, std::min(count, (chunk + 1) * chunkSize));
    });
}

void parallelEach(std::size_t count, const std::stop_token& stop,
                  const std::function<void(std::size_t)>& task)
{
    parallelChunks(count, count / 256 + 1, stop, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index)
            task(index);
    });
}

} // namespace warpbench
