#pragma once

#include <exception>
#include <functional>
#include <mutex>
#include <stop_token>
#include <vector>

namespace warpbench {

/// Runs the stages of a pipeline side by side, so that they fail and stop as one.
class StageGroup {
public:
    explicit StageGroup(const std::stop_token& outer);

    /// Requested when the outer token is, or when any stage throws.
    std::stop_token stopToken() const { return m_source.get_token(); }

    /// Runs the first stage on this thread and each other on its own, and waits for all of them.
    /// Then throws the first exception that any stage threw. A stage may itself run more.
    void run(const std::vector<std::function<void()>>& stages);

private:
    std::mutex m_mutex;
    std::exception_ptr m_failure;
    std::stop_source m_source;
    std::stop_callback<std::function<void()>> m_forwardStop;
};

} // namespace warpbench
