#include "ui/remote/submitted_job.h"

#include "core/base/saturated.h"
#include "core/base/units.h"
#include "core/remote/remote_job.h"

namespace warpbench::ui {

SubmittedJob::SubmittedJob(remote::Submission submission, QString projectPath, const QString& workerProgram,
                           QObject* parent)
    : QObject(parent),
      m_submission(std::move(submission)),
      m_projectPath(std::move(projectPath)),
      m_worker(workerProgram),
      m_state(m_submission.isOwn() ? State::Idle : State::Foreign)
{
    connect(&m_worker, &WorkerProcess::progressed, this, [this](const Progress& progress) {
        m_phase = progress.phase +
                  (progress.fraction ? QString(" · %1%").arg(rounded(*progress.fraction * 100)) : "");
        emit changed();
    });
    connect(&m_worker, &WorkerProcess::ended, this, &SubmittedJob::ended, Qt::QueuedConnection);
    connect(&m_worker, &WorkerProcess::finished, this, [this](qint64 runId) {
        m_isWithdrawalDue = false;
        setState(State::Over);
        if (runId > 0)
            emit collected(runId);
    });
    connect(&m_worker, &WorkerProcess::failed, this, [this](const Error& error) {
        const bool wasCancelling = m_state == State::Cancelling;
        m_isWithdrawalDue = false;
        setState(State::Troubled);
        emit failed(error, wasCancelling);
    });
    connect(
        &m_worker, &WorkerProcess::cancelled, this,
        [this] {
            if (std::exchange(m_isWithdrawalDue, false))
                withdraw();
            else
                setState(State::Troubled);
        },
        Qt::QueuedConnection);
}

QString SubmittedJob::stateText() const
{
    return QStringList{"Sent " + formatMoment(m_submission.sent).section(':', 0, 1),
                       "Sent from another computer",
                       m_phase,
                       "Cancelling…",
                       "Out of touch",
                       "Done"}
        .at(static_cast<int>(m_state));
}

void SubmittedJob::follow()
{
    m_phase = "Connecting…";
    start(remote::collectOrder(m_submission, m_projectPath), State::Followed);
}

void SubmittedJob::withdraw()
{
    m_isWithdrawalDue = m_worker.isRunning();
    m_worker.cancel();
    start(remote::withdrawOrder(m_submission, m_projectPath), State::Cancelling);
}

void SubmittedJob::letGo()
{
    m_worker.disconnect(this);
    m_worker.cancel();
}

void SubmittedJob::start(const WorkOrder& order, State state)
{
    setState(state);
    if (!m_worker.isRunning())
        m_worker.start(order);
}

void SubmittedJob::setState(State state)
{
    m_state = state;
    emit changed();
}

} // namespace warpbench::ui
