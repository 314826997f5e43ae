#pragma once

#include "core/device/survey.h"
#include "core/job/worker_process.h"
#include "ui/widgets/job_host.h"

namespace warpbench::ui {

/// What the window knows of its host's GPUs. A worker process of its own does the looking, beside any
/// job.
class GpuWatcher : public QObject {
    Q_OBJECT

public:
    static constexpr int historySeconds = 120;

    explicit GpuWatcher(const QString& workerProgram, QObject* parent = nullptr);

    const QString& workerProgram() const { return m_workerProgram; }

    /// It has no GPUs until the first answer, or if there is a problem.
    const device::Survey& survey() const { return m_survey; }
    const std::optional<Error>& problem() const { return m_problem; }

    /// A cluster's GPUs are not looked at, since that would take a place in its queue.
    const JobHost& jobHost() const { return m_jobHost; }
    void setJobHost(const JobHost& jobHost);

    /// Whether the problem is with reaching the host, which the doctor would meet too.
    bool isUnreachable() const { return m_problem && m_jobHost.isRemote() && !m_problem->isAboutCuda(); }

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

    QString m_workerProgram;
    JobHost m_jobHost;
    WorkerProcess m_worker;
    QTimer m_patience;
    device::Survey m_survey;
    std::optional<Error> m_problem;
    bool m_isWatching = false;
    bool m_isStartDue = false;
    bool m_isWorkerStale = false; ///< It looks at an earlier host.
};

} // namespace warpbench::ui
