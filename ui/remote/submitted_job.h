#pragma once

#include "core/job/worker_process.h"
#include "core/remote/submission.h"

namespace warpbench::ui {

/// One of a project's Slurm jobs, and the worker that waits for it. The job outlives both.
class SubmittedJob : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t {
        Idle,    ///< To be followed when its turn comes.
        Foreign, ///< Sent from elsewhere, so it is followed only if the user asks.
        Followed,
        Cancelling,
        Troubled, ///< The last try failed.
        Over,     ///< It is leaving the project.
    };

    SubmittedJob(remote::Submission submission, QString projectPath, const QString& workerProgram,
                 QObject* parent = nullptr);

    const remote::Submission& submission() const { return m_submission; }
    State state() const { return m_state; }
    QString stateText() const;

    void follow();
    void withdraw();
    void finish() { m_worker.finish(); }

    /// Makes the destructor quick.
    void letGo();

signals:
    void changed();
    void ended();
    void collected(qint64 runId);
    void failed(const warpbench::Error& error, bool wasCancelling);

private:
    void setState(State state);
    void start(const WorkOrder& order, State state);

    remote::Submission m_submission;
    QString m_projectPath;
    WorkerProcess m_worker;
    State m_state;
    QString m_phase;
    bool m_isWithdrawalDue = false;
};

} // namespace warpbench::ui
