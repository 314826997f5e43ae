#pragma once

#include "core/device/survey.h"
#include "core/job/worker_process.h"
#include "ui/widgets/venue.h"

namespace warpbench::ui {

/// What the window knows of its venue's GPUs. A worker process of its own does the looking, beside any
/// job.
class GpuWatcher : public QObject {
    Q_OBJECT

public:
    static constexpr int historySeconds = 120;

    explicit GpuWatcher(const QString& workerProgram, QObject* parent = nullptr);

    /// It has no GPUs until the first answer, or if there is a problem.
    const device::Survey& survey() const { return m_survey; }
    const std::optional<Error>& problem() const { return m_problem; }

    /// A cluster's GPUs are not looked at, since that would take a place in its queue.
    const Venue& venue() const { return m_venue; }
    void setVenue(const Venue& venue);

    /// Whether the problem is with reaching the venue, which the doctor would meet too.
    bool isOutOfReach() const { return m_problem && m_venue.isRemote() && !m_problem->isAboutCuda(); }

    /// Lists the GPUs afresh.
    void look();

    /// Takes readings only while somebody sees them, since asking keeps a laptop's GPU awake.
    void setWatching(bool isWatching);

signals:
    void devicesChanged();
    void readingsAdded();

private:
    void resume();
    void take(const device::Survey& piece);
    void fail(const Error& error);

    Venue m_venue;
    WorkerProcess m_worker;
    QTimer m_patience;
    device::Survey m_survey;
    std::optional<Error> m_problem;
    bool m_isWatching = false;
    bool m_isStartDue = false;
    bool m_isWorkerStale = false; ///< It looks at an earlier venue.
};

} // namespace warpbench::ui
