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

/// A .wbproj file. docs/project-format.md describes it. One object serves one thread.
class Project {
public:
    static constexpr int formatVersion = 1;

    static Project open(const QString& path);
    static Project openOrCreate(const QString& path);

    /// Throws what adding a run to `path` would throw, without creating or changing anything.
    static void requireUsable(const QString& path);

    /// Whether the file at `path` is marked as a project, whatever its name.
    static bool isAt(const QString& path);

    /// Oldest first, and without their bulk.
    QList<Run> runs() const;
    Run run(qint64 id) const;

    /// One series of a run's bulk results, still compressed, in the order written.
    QList<QByteArray> blocks(qint64 runId, const QString& series) const;

    /// Adds a run and its blocks in one transaction, and returns its id.
    qint64 addRun(const Run& run, const BlockSpool& spool, const std::stop_token& stop = {});

    /// Writes the whole project to `path`, replacing what is there only once the copy is complete.
    void saveCopy(const QString& path) const;

private:
    explicit Project(Database database);
    bool isBlank() const;

    Database m_database;
};

} // namespace warpbench
