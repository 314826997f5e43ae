#pragma once

#include "core/job/job_profile.h"
#include "core/remote/agent/part.h"

#include <QSet>

namespace warpbench::remote {

/// A job on the machine that does it: a folder with its plan, and one in that for each of its workers. A
/// later agent can take it up from there.
class HostedJob {
public:
    /// Takes up the job with that id, if there is one.
    explicit HostedJob(const QString& id);

    /// Discards a job that it started, unless that has been untied.
    ~HostedJob();
    Q_DISABLE_COPY_MOVE(HostedJob)

    /// Returns what the user should be told.
    QList<Notice> start(const QJsonObject& plan, std::stop_token stop);

    /// Lets it last. Only a client that has heard of its start asks for that.
    void untie() { m_isTied = false; }

    /// "events" since the last call, the last of which may be a failure; whether it is "done"; and whether
    /// "more" are waiting.
    QJsonObject poll(bool shouldFinish);

    /// Joins what its workers made, and gives the paths of the "project" and the "output", and more
    /// "environment".
    QJsonObject gather();

    void discard();

private:
    void adopt(const QJsonObject& plan);
    bool isSurvey() const { return m_target.surveys(m_profile); }
    QList<QJsonObject> shares() const;
    void launchOnEachNode();
    void launchShares();
    Part& addPart(const QString& node, const QString& id);
    void launch(QJsonObject settings, const Node& node, bool isAlone);
    void savePlan();
    void finish();
    std::optional<WorkerEvent> failure() const;
    void gatherSurvey(const WorkerFolder& whole) const;
    void gatherShares(const WorkerFolder& whole) const;

    std::stop_token m_stop;
    QString m_id;
    QString m_folder;
    QJsonObject m_plan;
    Target m_target;
    Request m_request;
    JobProfile m_profile;
    std::unique_ptr<Launcher> m_launcher; ///< Null if there is no such job.
    QList<Part> m_parts;
    QSet<QString> m_toldNotices;
    bool m_isTied = false;
    bool m_isFinishing = false;
};

} // namespace warpbench::remote
