#pragma once

#include "core/job/worker_protocol.h"
#include "core/remote/connection.h"
#include "core/remote/remote_job.h"

namespace warpbench {
class Project;
}

namespace warpbench::remote {

/// One job on its target, from when its files have been sent until it is gone from there.
class JobMonitor {
public:
    JobMonitor(std::unique_ptr<Connection> connection, Submission submission, const ClientOptions& client,
               const JobContext& context);

    /// Whether the job goes on without this process.
    bool isLasting() const;
    bool isGone() const { return m_isGone; }

    void start(const Request& request);
    Runs follow(const QString& outputPath);

    /// Cancels whatever of the job is left, and removes its files. It connects again if it must.
    void discard();

    /// The same, but it returns what went wrong.
    std::optional<Error> tryToDiscard();

private:
    QJsonObject ask(const QString& verb, QJsonObject details = {});
    void relay(const WorkerEvent& event);
    Runs bringBack(const QString& outputPath);
    void fetch(const QString& pathThere, const QString& path, const QString& what);
    Runs save(const Project& copy, const QJsonObject& environment);
    Run asSeenHere(const Run& made, const QJsonObject& environment);

    Target m_target;
    std::unique_ptr<Connection> m_connection;
    Submission m_submission;
    const ClientOptions& m_client;
    const JobContext& m_context;
    QList<Notice> m_notices;
    bool m_isGone = false;
};

} // namespace warpbench::remote
