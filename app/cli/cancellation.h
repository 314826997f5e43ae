#pragma once

#include <QtGlobal>

#include <atomic>
#include <cstdint>
#include <stop_token>
#include <thread>

namespace warpbench::cli {

constexpr int cancelledExitCode = 130;

/// While it lives, Ctrl+C and a termination request cancel the job instead of ending the process.
/// A job that cannot stop, because it is stuck in a write or in the driver, is ended after a while.
class Cancellation {
public:
    enum class Signals : std::uint8_t {
        Cancel,

        /// For a job whose program shares the terminal, and so gets Ctrl+C itself. A termination request asks
        /// the job to finish.
        Finish,

        /// For a job on another machine. A terminal that closes ends the process at once, and so leaves a job
        /// that is to last.
        CancelRemote,

        /// The same, but the first asks the job to finish.
        FinishRemote,
    };

    explicit Cancellation(Signals meaning = Signals::Cancel);
    ~Cancellation();
    Q_DISABLE_COPY_MOVE(Cancellation)

    /// For a job that takes long to call off, as one on another machine does.
    void allowTimeToClearUp() { m_isPatient = true; }

    std::stop_token token() const { return m_source.get_token(); }
    std::stop_token finishToken() const { return m_finishSource.get_token(); }

    // Safe from any thread, and from a signal handler.
    static void request();
    static void requestFinish();
    static void requestFinishFirst();

    /// The token follows a moment later.
    static bool wasAskedToFinish();

private:
    void watch(const std::stop_token& finished);

    std::atomic<bool> m_isPatient = false;
    std::stop_source m_source;
    std::stop_source m_finishSource;
    std::jthread m_watcher;
};

} // namespace warpbench::cli
