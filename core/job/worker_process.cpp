#include "core/job/worker_process.h"

namespace warpbench {
namespace {

constexpr int gracePeriodMs = 3000;
constexpr int remoteGracePeriodMs = 30'000; // It may have to connect again to say that the job is off.
constexpr int longestIdleMs = 5 * 60'000;

} // namespace

WorkerProcess::WorkerProcess(QString program, QObject* parent)
    : QObject(parent), m_program(std::move(program))
{
    m_killTimer.setSingleShot(true);
    connect(&m_killTimer, &QTimer::timeout, &m_process, &QProcess::kill);
    m_idleTimer.setSingleShot(true);
    connect(&m_idleTimer, &QTimer::timeout, &m_process, &QProcess::kill);
    connect(&m_process, &QProcess::readyReadStandardOutput, this, &WorkerProcess::readEvents);
    connect(&m_process, &QProcess::finished, this, [this] {
        if (!std::exchange(m_isIdle, false))
            reportOutcome();
    });
    connect(&m_process, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error != QProcess::FailedToStart)
            return;
        m_outcome =
            Error(ErrorCode::Failed, QString("Cannot start %1: %2.").arg(m_program, m_process.errorString()),
                  "Reinstall Warpbench: its two programs belong in one folder.");
        reportOutcome();
    });
}

WorkerProcess::~WorkerProcess()
{
    endIdleChild();
    m_process.disconnect(this);
    m_process.closeWriteChannel();
    if (isRunning() && !m_process.waitForFinished(gracePeriodMs)) {
        m_process.kill();
        m_process.waitForFinished(gracePeriodMs);
    }
}

void WorkerProcess::start(const WorkOrder& order)
{
    if (!order.mayStay || !m_idleTimer.isActive())
        endIdleChild();
    m_idleTimer.stop();
    m_outcome.reset();
    m_isRemote = !order.target.isEmpty();
    emit started();
    if (!std::exchange(m_isIdle, false))
        m_process.start(m_program, {"worker"});
    if (isRunning())
        m_process.write(encodeOrder(order));
}

void WorkerProcess::cancel()
{
    if (!isRunning() || m_killTimer.isActive())
        return;
    if (!m_outcome)
        m_outcome = Cancelled();
    m_process.closeWriteChannel();
    m_killTimer.start(m_isRemote ? remoteGracePeriodMs : gracePeriodMs);
}

void WorkerProcess::readEvents()
{
    while (m_process.canReadLine()) {
        const std::optional<WorkerEvent> event = decodeEvent(m_process.readLine());
        if (!event || std::holds_alternative<Notice>(*event))
            continue; // The run carries its notices.
        if (const auto* progress = std::get_if<Progress>(&*event))
            emit progressed(*progress);
        else if (const auto* update = std::get_if<Update>(&*event))
            emit updated(update->content);
        else
            m_outcome = event;
    }
    const auto* saved = m_outcome ? std::get_if<RunSaved>(&*m_outcome) : nullptr;
    if (saved != nullptr && saved->workerStays && isRunning() && !m_killTimer.isActive()) {
        m_isIdle = true;
        m_idleTimer.start(longestIdleMs);
        reportOutcome();
    }
}

/// It has nothing to lose.
void WorkerProcess::endIdleChild()
{
    if (!m_isIdle)
        return;
    m_process.kill();
    m_process.waitForFinished();
}

void WorkerProcess::reportOutcome()
{
    m_killTimer.stop();
    const QString lastWords = QString::fromLocal8Bit(m_process.readAllStandardError().right(300)).trimmed();
    const WorkerEvent outcome = m_outcome.value_or(
        Error(ErrorCode::Failed, ("The job's process stopped unexpectedly. " + lastWords).trimmed(),
              "It may have run out of memory or been killed. Your other runs are safe, and you can start it "
              "again."));
    emit ended();
    if (const auto* saved = std::get_if<RunSaved>(&outcome))
        emit finished(saved->runId);
    else if (const auto* error = std::get_if<Error>(&outcome))
        emit failed(*error);
    else
        emit cancelled();
}

} // namespace warpbench
