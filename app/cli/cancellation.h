#pragma once

#include <QtGlobal>

#include <stop_token>
#include <thread>

namespace warpbench::cli {

constexpr int cancelledExitCode = 130;

/// While it lives, Ctrl+C and a termination request cancel the job instead of ending the process.
/// A job that cannot stop, because it is stuck in a write or in the driver, is ended after two seconds.
class Cancellation {
public:
    Cancellation();
    ~Cancellation();
    Q_DISABLE_COPY_MOVE(Cancellation)

    std::stop_token token() const { return m_source.get_token(); }

    /// Safe from any thread, and from a signal handler.
    static void request();

private:
    void watch(const std::stop_token& finished);

    std::stop_source m_source;
    std::jthread m_watcher;
};

} // namespace warpbench::cli
