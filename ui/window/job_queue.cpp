#include "ui/window/job_queue.h"

#include "core/kinds/kinds.h"

namespace warpbench::ui {

JobQueue::JobQueue(const QString& workerProgram, QObject* parent) : QObject(parent), m_worker(workerProgram)
{
    connect(&m_worker, &WorkerProcess::ended, this, [this] {
        m_isRunning = false;
        emit changed();
    });
    // Queued, so that a job's outcome is heard while it is still the current one.
    connect(&m_worker, &WorkerProcess::ended, this, &JobQueue::startNext, Qt::QueuedConnection);
}

void JobQueue::add(Entry entry)
{
    if (WorkOrder& order = entry.order; order.target.isEmpty()) {
        const JobProfile profile = profileOf(order.request);
        order.mayStay = profile.keepsInput && !profile.isTraced;
    }
    m_waiting << std::move(entry);
    emit changed();
    startNext();
}

void JobQueue::remove(qsizetype index)
{
    m_waiting.removeAt(index);
    emit changed();
}

void JobQueue::cancelAll()
{
    m_waiting.clear();
    emit changed();
    m_worker.cancel();
}

void JobQueue::startNext()
{
    if (m_isRunning || m_waiting.isEmpty())
        return;
    m_current = m_waiting.takeFirst();
    m_isRunning = true;
    emit changed();
    m_worker.start(m_current.order);
}

} // namespace warpbench::ui
