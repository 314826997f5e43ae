#pragma once

#include "core/job/worker_protocol.h"

#include <QProcess>
#include <QTimer>

namespace warpbench {

/// Runs one job at a time in a child process, so that a GPU fault or hang costs that job and nothing else.
/// Each start() ends in exactly one of finished(), failed() and cancelled(). A child that has kept an input
/// stays for a few minutes, and takes the next job if that may use it.
class WorkerProcess : public QObject {
    Q_OBJECT

public:
    explicit WorkerProcess(QString program, QObject* parent = nullptr);
    ~WorkerProcess() override;

    bool isRunning() const { return m_process.state() != QProcess::NotRunning && !m_isIdle; }
    qint64 processId() const { return m_process.processId(); }

    void start(const WorkOrder& order);

    /// Asks a job that would otherwise go on to end, and to keep what it has.
    void finish() { m_process.write(finishLine); }

    /// Asks the worker to stop, and kills it if it does not.
    void cancel();

signals:
    void started();
    void progressed(const warpbench::Progress& progress);
    void updated(const QJsonObject& content);
    void finished(qint64 runId);
    void failed(const warpbench::Error& error);
    void cancelled();
    void ended(); ///< Just before the outcome, whichever it is.

private:
    void readEvents();
    void reportOutcome();
    void endIdleChild();

    QString m_program;
    QProcess m_process;
    QTimer m_killTimer;
    QTimer m_idleTimer;
    bool m_isIdle = false;
    bool m_isRemote = false;
    std::optional<WorkerEvent> m_outcome;
};

} // namespace warpbench
