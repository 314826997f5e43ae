#pragma once

#include "core/kernel/tuning/search.h"
#include "core/kernel/tuning/tuning.h"
#include "cuda/kernel/compiler.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace warpbench::gpu {

/// Compiles the variants that a search asks for, on several threads.
class CompilerPool {
public:
    struct Built {
        std::size_t variant = 0;
        Compiled compiled;
        std::exception_ptr failure;
    };

    CompilerPool(const Compiler& compiler, const kernel::Space& space, kernel::Search search, int threadCount,
                 std::size_t mostOut)
        : m_compiler(compiler),
          m_space(space),
          m_search(std::move(search)),
          m_mostOut(mostOut),
          m_running(threadCount)
    {
        for (int count = 0; count < threadCount; ++count)
            m_threads.emplace_back([this](const std::stop_token& stop) { work(stop); });
    }

    ~CompilerPool()
    {
        for (std::jthread& thread : m_threads)
            thread.request_stop();
    }

    Q_DISABLE_COPY_MOVE(CompilerPool)

    /// Nothing once all have been taken. `beat` is called while it waits.
    std::optional<Built> take(const std::function<void()>& beat)
    {
        std::unique_lock lock(m_mutex);
        while (!m_changed.wait_for(lock, std::chrono::milliseconds(100),
                                   [this] { return !m_built.isEmpty() || m_running == 0; }))
            beat();
        if (m_built.isEmpty())
            return std::nullopt;
        if (m_built.front().failure)
            std::rethrow_exception(m_built.front().failure);
        return m_built.takeFirst();
    }

    void tell(const kernel::Trial& trial)
    {
        const std::scoped_lock lock(m_mutex);
        m_search.tell(static_cast<std::size_t>(trial.variant), trial.timeMs());
        --m_out;
        m_changed.notify_all();
    }

private:
    void work(const std::stop_token& stop)
    {
        std::unique_lock lock(m_mutex);
        while (m_changed.wait(lock, stop, [this] { return m_out < m_mostOut; }) && !stop.stop_requested()) {
            const std::optional<std::size_t> variant = m_search.next();
            if (!variant)
                break;
            ++m_out;
            lock.unlock();
            Built built{*variant, {}, {}};
            try {
                built.compiled = m_compiler.compile({m_space.valuesAt(*variant)}, stop);
            } catch (...) {
                built.failure = std::current_exception();
            }
            lock.lock();
            m_built << built;
            m_changed.notify_all();
        }
        --m_running;
        m_changed.notify_all();
    }

    const Compiler& m_compiler;
    const kernel::Space& m_space;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    kernel::Search m_search;
    std::size_t m_mostOut; ///< Chosen, and not yet told of.
    std::size_t m_out = 0;
    int m_running;
    QList<Built> m_built;
    std::vector<std::jthread> m_threads;
};

} // namespace warpbench::gpu
