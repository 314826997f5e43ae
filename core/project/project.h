#pragma once

#include "core/job/run.h"
#include "core/project/database.h"

#include <functional>
#include <stop_token>

namespace warpbench {

namespace tables {
struct Contents;
struct RunRow;
struct Series;
} // namespace tables

/// The kind under which a damaged run is listed.
constexpr const char* damagedKind = "damaged";

inline bool isDamaged(const Run& run)
{
    return run.request.kind == damagedKind;
}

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
/// transaction, so any number of threads and processes may share the file. Whatever is read is first held
/// against its checksum, and damage fails only the run that it is in.
class Project {
public:
    static constexpr int maxNameLetters = 200;

    enum class Numbering : std::uint8_t {
        Fresh,
        Kept, ///< For runs that are set aside and may come back. A project never gives a number out twice.
    };

    enum class Check : std::uint8_t {
        Quick, ///< Every row, and in a small file every block too.
        Whole,
    };

    static Project open(const QString& path);
    static Project openOrCreate(const QString& path);

    /// Throws what adding a run to `path` would throw, without creating or changing anything.
    static void requireUsable(const QString& path);

    /// Whether the file at `path` is marked as a project, whatever its name.
    static bool isAt(const QString& path);

    const QString& path() const { return m_database.path(); }

    /// Oldest first, and without their bulk. Of a damaged one there may be only the id.
    QList<Run> runs(Check check = Check::Quick) const;

    /// Throws if any of the run is damaged. It reads all its blocks.
    void requireWhole(qint64 id) const;

    /// Whether the file is in order apart from its runs. If not, the next change rebuilds it.
    bool isSound() const;

    /// Whether reading all of it is quick.
    bool isSmall() const;

    /// Format 1 has them only for blocks. A file gets the others with its first change.
    bool hasChecksums() const;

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

    /// A recording's own file stays fresh until anything in it is changed, and so long may be replaced.
    void markAsFreshRecording();
    bool isFreshRecording() const;

    /// The jobs that are away and have yet to bring their runs, oldest first. Each has an "id", and a damaged
    /// one nothing else.
    QList<QJsonObject> submissions() const;
    void addSubmission(const QJsonObject& submission);
    void removeSubmission(const QString& id);

    /// Adds runs of another project, and returns their ids here. One that is damaged stays so.
    QList<qint64> addRunsOf(const Project& source, const QList<qint64>& ids,
                            Numbering numbering = Numbering::Fresh);

    /// What is not given stays as it is.
    void annotate(qint64 id, const std::optional<QString>& name, const std::optional<QString>& note);

    /// Leaves nothing of them in the file.
    void removeRuns(const QList<qint64>& ids);

    /// Writes the whole project to `path`, replacing what is there only once the copy is complete. `guard` is
    /// as for an OutputFile.
    void saveCopy(const QString& path, const std::function<void()>& guard = {}) const;

private:
    class Change;

    explicit Project(Database database);

    bool readWithNewStart();
    tables::Contents contents() const;
    std::optional<Run> runFrom(const tables::RunRow& row) const;
    std::optional<tables::RunRow> intactRow(qint64 id) const;
    tables::RunRow rowOf(qint64 id) const;
    QStringList seriesNames(const tables::RunRow& row) const;
    std::optional<tables::Series> intactSeries(const tables::RunRow& row, const QString& name) const;
    bool hasIntactBlocks(const tables::RunRow& row) const;
    [[noreturn]] void throwDamaged(qint64 id) const;

    void copyRun(const Project& source, qint64 sourceId, qint64 id);
    void sealRow(tables::RunRow row, const QStringList& series);
    void upgrade();
    Project intactPart() const;
    void rebuild();
    void rebuildStart();

    Database m_database;
};

} // namespace warpbench
