#pragma once

#include "core/job/run.h"

#include <QLockFile>

namespace warpbench {
class Project;
}

namespace warpbench::remote {

/// How to turn what a job says on a target into what it would have said here.
struct PathMapping {
    QJsonObject paths;    ///< For each path there, what the run keeps.
    QJsonObject restored; ///< Settings to put back as they were. Null ones are to go.

    QString operator()(QString text) const;
    Run operator()(Run run) const;
};

/// All that it takes to collect a job that is away. A project keeps it until the run has come back.
struct Submission {
    QString id;
    QString target;
    QString title;
    QString kind;
    QDateTime sent;
    QString outputPath;
    PathMapping mapping;
    bool canFinishEarly = false; ///< Finishing it keeps what it has.

    /// Enough of it to type.
    QString shortId() const { return id.left(6); }

    static void fields(auto& self, auto&& field)
    {
        field("id", self.id);
        field("target", self.target);
        field("title", self.title);
        field("kind", self.kind);
        field("sent", self.sent);
        field("output", self.outputPath);
        field("paths", self.mapping.paths);
        field("restored", self.mapping.restored);
        field("can_finish_early", self.canFinishEarly);
    }

    QJsonObject toJson() const { return encodeFields(*this); }
    static Submission fromJson(const QJsonObject& json) { return decode<Submission>(json); }
    static QList<Submission> allIn(const Project& project);

    /// Whether this user sent it from this computer. A project that came from somebody else must not choose a
    /// machine to connect to, nor a file to write.
    bool isOwn() const;
    void setOwn(bool isOwn) const;

    /// Whether a process is waiting for it now.
    bool isClaimed() const;
};

/// Drops it from the project without a word to its target, which may be gone for good.
void forget(const Submission& submission, const QString& projectPath);

/// Makes this process the only one on this computer that waits for a submission.
class CollectionLock {
public:
    /// Throws if another has it.
    explicit CollectionLock(const Submission& submission);

private:
    QLockFile m_lock;
};

} // namespace warpbench::remote
