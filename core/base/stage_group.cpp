#include "core/base/stage_group.h"

#include <exception>
#include <thread>

namespace warpbench {

StageGroup::StageGroup(const std::stop_token& outer)
    : m_forwardStop(outer, std::function<void()>([this] { m_source.request_stop(); }))
{
}

void StageGroup::run(const std::vector<std::function<void()>>& stages)
{
    const auto guarded = [&](const std::function<void()>& stage) {
        try {
            stage();
        } catch (...) {
            std::unique_lock lock(m_mutex);
            m_failure = m_failure ? m_failure : std::current_exception();
            lock.unlock();
            m_source.request_stop();
        }
    };

    std::vector<std::jthread> threads;
    guarded([&] {
        for (std::size_t stage = 1; stage < stages.size(); ++stage)
            threads.emplace_back(guarded, std::cref(stages[stage]));
        stages.front()();
    });
    threads.clear();
    if (const std::scoped_lock lock(m_mutex); m_failure)
        std::rethrow_exception(m_failure);
}

} // namespace warpbench
