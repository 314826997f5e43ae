#pragma once

#include "core/base/error.h"
#include "core/base/thread_pool.h"

#include <QCoreApplication>

#include <memory>

namespace warpbench::ui {

inline ThreadPool& backgroundPool()
{
    // Loading, sorting, drawing and saving must not queue behind each other, even on one core.
    static ThreadPool pool(6);
    return pool;
}

/// Does slow work away from the window's thread. Only the latest request is answered: a newer one, or the
/// end of this object, stops the last and drops its result.
class BackgroundTask {
public:
    using ErrorHandler = std::function<void(const Error&)>;

    explicit BackgroundTask(ErrorHandler onError) : m_onError(std::move(onError)) {}
    ~BackgroundTask() { cancel(); }
    Q_DISABLE_COPY_MOVE(BackgroundTask)

    bool isRunning() const { return m_isRunning; }

    void cancel()
    {
        m_stop.request_stop();
        m_isRunning = false;
    }

    /// `work(stopToken)` runs on another thread, so it must own all that it uses. `done(result)` runs on this
    /// one.
    template <typename Work, typename Done>
    void start(const Work& work, const Done& done)
    {
        cancel();
        m_stop = {};
        m_isRunning = true;
        backgroundPool().start([this, work, done, stop = m_stop.get_token()] {
            std::function<void()> answer;
            try {
                throwIfStopped(stop);
                answer = [done, result = std::make_shared<decltype(work(stop))>(work(stop))] {
                    done(std::move(*result));
                };
            } catch (...) {
                answer = [this, error = Error::fromCurrentException()] { m_onError(error); };
            }
            // `this` is alive for as long as the stop has not been requested.
            QMetaObject::invokeMethod(
                QCoreApplication::instance(),
                [this, answer, stop] {
                    if (stop.stop_requested())
                        return;
                    m_isRunning = false;
                    answer();
                },
                Qt::QueuedConnection);
        });
    }

private:
    ErrorHandler m_onError;
    std::stop_source m_stop;
    bool m_isRunning = false;
};

} // namespace warpbench::ui
