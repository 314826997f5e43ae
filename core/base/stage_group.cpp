#include "core/base/stage_group.h"

#include <atomic>
#include <exception>
#include <thread>

namespace warpbench {

StageGroup::StageGroup(const std::stop_token& outer)
    : m_forwardStop(outer, std::function<void()>([this] { m_source.request_stop(); }))
{
}

void StageGroup::run(const std::vector<std::function<void()>>& stages)
{
    std::atomic_flag failed;
    std::exception_ptr failure;
    const auto guarded = [&](const std::function<void()>& stage) {
        try {
            stage();
        } catch (...) {
            if (!failed.test_and_set())
                failure = std::current_exception();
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
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace warpbench
