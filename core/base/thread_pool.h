#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace warpbench {

/// Starts threads as they are needed, and does with fewer if the system gives no more. QThreadPool counts a
/// thread that failed to start as busy, and waits for it for ever.
class ThreadPool {
public:
    explicit ThreadPool(int maxThreads) : m_maxThreads(maxThreads) {}
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    int maxThreads() const;
    void setMaxThreads(int count);

    /// `task` must not throw. If not even one thread can be had, it runs on the caller's.
    void start(std::function<void()> task);

    bool isIdle() const;
    void waitForDone();

private:
    void addThread();
    void work();

    mutable std::mutex m_mutex;
    std::condition_variable m_hasWork;
    std::condition_variable m_hasFinished;
    std::deque<std::function<void()>> m_tasks;
    std::vector<std::thread> m_threads;
    int m_maxThreads;
    int m_busyThreads = 0;
    bool m_isEnding = false;
};

} // namespace warpbench
