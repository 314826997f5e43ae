#pragma once

#include "core/job/worker_process.h"

namespace warpbench::ui {

/// Runs jobs one after another, so that none disturbs the next one's timings. A failure costs only its own
/// job.
class JobQueue : public QObject {
    Q_OBJECT

public:
    struct Entry {
        WorkOrder order;
        QString title;
        bool isExample = false;
    };

    explicit JobQueue(const QString& workerProgram, QObject* parent = nullptr);

    WorkerProcess& worker() { return m_worker; }

    bool isRunning() const { return m_isRunning; }
    bool isIdle() const { return !m_isRunning && m_waiting.isEmpty(); }

    /// The job that is running, or ran last.
    const Entry& current() const { return m_current; }
    const QList<Entry>& waiting() const { return m_waiting; }

    void add(Entry entry);
    void remove(qsizetype index);
    void cancelAll();

signals:
    void changed();

private:
    void startNext();

    WorkerProcess m_worker;
    Entry m_current;
    QList<Entry> m_waiting;
    bool m_isRunning = false;
};

} // namespace warpbench::ui
