#include "core/base/thread_pool.h"

#include <algorithm>
#include <system_error>
#include <utility>

namespace warpbench {

ThreadPool::~ThreadPool()
{
    {
        const std::scoped_lock lock(m_mutex);
        m_isEnding = true;
    }
    m_hasWork.notify_all();
    for (std::thread& thread : m_threads)
        thread.join();
}

int ThreadPool::maxThreads() const
{
    const std::scoped_lock lock(m_mutex);
    return m_maxThreads;
}

void ThreadPool::setMaxThreads(int count)
{
    const std::scoped_lock lock(m_mutex);
    m_maxThreads = count;
}

void ThreadPool::start(std::function<void()> task)
{
    std::unique_lock lock(m_mutex);
    if (std::ssize(m_threads) <
        std::min<std::ptrdiff_t>(m_maxThreads, m_busyThreads + std::ssize(m_tasks) + 1))
        addThread();
    if (m_threads.empty()) {
        lock.unlock();
        task();
        return;
    }
    m_tasks.push_back(std::move(task));
    m_hasWork.notify_one();
}

bool ThreadPool::isIdle() const
{
    const std::scoped_lock lock(m_mutex);
    return m_tasks.empty() && m_busyThreads == 0;
}

void ThreadPool::waitForDone()
{
    std::unique_lock lock(m_mutex);
    m_hasFinished.wait(lock, [this] { return m_tasks.empty() && m_busyThreads == 0; });
}

void ThreadPool::addThread()
{
    try {
        m_threads.emplace_back([this] { work(); });
    } catch (const std::system_error&) {
        m_maxThreads = std::max(1, static_cast<int>(m_threads.size()));
    }
}

void ThreadPool::work()
{
    for (std::unique_lock lock(m_mutex);;) {
        m_hasWork.wait(lock,
                       [this] { return m_isEnding || (!m_tasks.empty() && m_busyThreads < m_maxThreads); });
        if (m_isEnding)
            return;
        std::function<void()> task = std::move(m_tasks.front());
        m_tasks.pop_front();
        ++m_busyThreads;
        lock.unlock();
        std::exchange(task, nullptr)();
        lock.lock();
        --m_busyThreads;
        m_hasFinished.notify_all();
    }
}

} // namespace warpbench
