#pragma once

#include "core/job/run.h"
#include "core/project/database.h"

#include <stop_token>

namespace warpbench {

/// Holds a running job's blocks on disk, outside any project, until its run can be added whole.
class BlockSpool {
public:
    BlockSpool();
    void add(const QString& series, const QByteArray& block);

private:
    friend class Project;
    Database m_database;
};

/// A .wbproj file. docs/project-format.md describes it. One object serves one thread, and each change is one
/// transaction, so any number of threads and processes may share the file.
class Project {
public:
    static constexpr int formatVersion = 1;
    static constexpr int maxNameLetters = 200;

    enum class Numbering : std::uint8_t {
        Fresh,
        Kept, ///< For runs that are set aside and may come back. A project never gives a number out twice.
    };

    static Project open(const QString& path);
    static Project openOrCreate(const QString& path);

    /// Throws what adding a run to `path` would throw, without creating or changing anything.
    static void requireUsable(const QString& path);

    /// Whether the file at `path` is marked as a project, whatever its name.
    static bool isAt(const QString& path);

    const QString& path() const { return m_database.path(); }

    /// Oldest first, and without their bulk.
    QList<Run> runs() const;
    Run run(qint64 id) const;

    /// One series of a run's bulk results, still compressed, in the order written.
    QList<QByteArray> blocks(qint64 runId, const QString& series) const;

    /// The same, for a series that will be unpacked whole. Throws if the computer's memory cannot hold that.
    QList<QByteArray> blocksToLoad(qint64 runId, const QString& series) const;

    /// All of a run's blocks, so that it can be added elsewhere with changes.
    BlockSpool spoolOf(qint64 runId) const;

    /// Adds a run and its blocks, and returns its id. It takes the place of `submission`, if that is given.
    qint64 addRun(const Run& run, const BlockSpool& spool, const std::stop_token& stop = {},
                  const QString& submission = {});

    /// The jobs that are away and have yet to bring their runs, oldest first. Each has an "id".
    QList<QJsonObject> submissions() const;
    void addSubmission(const QJsonObject& submission);
    void removeSubmission(const QString& id);

    /// Adds runs of another project, whole, and returns their ids here.
    QList<qint64> addRunsOf(const Project& source, const QList<qint64>& ids,
                            Numbering numbering = Numbering::Fresh);

    /// What is not given stays as it is.
    void annotate(qint64 id, const std::optional<QString>& name, const std::optional<QString>& note);

    /// Leaves nothing of them in the file.
    void removeRuns(const QList<qint64>& ids);

    /// Writes the whole project to `path`, replacing what is there only once the copy is complete.
    void saveCopy(const QString& path) const;

private:
    explicit Project(Database database);
    bool isBlank() const;
    void requireSound() const;
    Database::Rows rowOf(qint64 id) const;
    Run runFrom(const Database::Rows& row) const;
    qint64 insertRow(const QVariantList& values);

    Database m_database;
};

} // namespace warpbench
