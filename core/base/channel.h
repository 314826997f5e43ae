#pragma once

#include "core/base/error.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

namespace warpbench {

/// A bounded queue between two stages of a pipeline. The bound is what keeps memory flat when one stage
/// is faster than the next. Both ends throw Cancelled once `stop` is requested.
template <typename T>
class Channel {
public:
    Channel(std::size_t capacity, std::stop_token stop) : m_capacity(capacity), m_stop(std::move(stop)) {}

    /// Waits while the items' weights add up to the capacity.
    void push(T item, std::size_t weight = 1)
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, m_stop, [this] { return m_weight < m_capacity; });
        throwIfStopped(m_stop);
        m_items.emplace_back(std::move(item), weight);
        m_weight += weight;
        m_changed.notify_all();
    }

    /// The next item, or nothing once the channel is closed and empty.
    std::optional<T> pop()
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, m_stop, [this] { return !m_items.empty() || m_closed; });
        throwIfStopped(m_stop);
        return takeFirst();
    }

    /// The same without waiting.
    std::optional<T> tryPop()
    {
        const std::scoped_lock lock(m_mutex);
        return takeFirst();
    }

    /// Until it is closed and empty.
    void waitUntilDrained()
    {
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, m_stop, [this] { return m_items.empty() && m_closed; });
        throwIfStopped(m_stop);
    }

    void close()
    {
        const std::scoped_lock lock(m_mutex);
        m_closed = true;
        m_changed.notify_all();
    }

private:
    std::optional<T> takeFirst()
    {
        if (m_items.empty())
            return std::nullopt;
        std::optional<T> item = std::move(m_items.front().first);
        m_weight -= m_items.front().second;
        m_items.pop_front();
        m_changed.notify_all();
        return item;
    }

    std::size_t m_capacity;
    std::stop_token m_stop;
    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    std::deque<std::pair<T, std::size_t>> m_items;
    std::size_t m_weight = 0;
    bool m_closed = false;
};

} // namespace warpbench
