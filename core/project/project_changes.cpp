#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/base/json.h"
#include "core/base/output_file.h"
#include "core/project/block_codec.h"
#include "core/project/project.h"
#include "core/project/tables.h"

#include <QFileInfo>
#include <QLockFile>

namespace warpbench {

using tables::RunRow;
using tables::Series;

/// One transaction, on a file that is of the current format and safe to write. Writing through a damaged tree
/// could overwrite the pages of any run.
class Project::Change {
public:
    // NOLINTNEXTLINE(misc-no-recursion): a rebuild changes only a new file, which needs none.
    explicit Change(Project& project, Check check = Check::Quick) : m_database(project.m_database)
    {
        if (m_database.isSubstitute())
            project.rebuildStart();
        m_database.execute("PRAGMA secure_delete = ON"); // So that no old row is found again.
        m_transaction.emplace(m_database);
        const qint64 format = tables::formatOf(m_database);
        if (format == 0) {
            tables::create(m_database);
            return;
        }
        const bool isSound = check == Check::Whole || project.isSmall()
                                 ? project.isSound()
                                 : tables::isStructureSound(m_database, "runs") &&
                                       (format == 1 || tables::Contents::read(m_database));
        if (!isSound) {
            m_transaction.reset();
            project.rebuild();
            m_transaction.emplace(m_database);
        }
        contents = project.contents();
        contents.isFreshRecording = false;
        if (!project.hasChecksums())
            project.upgrade();
    }

    void commit()
    {
        contents.write(m_database);
        if (m_transaction)
            m_transaction->commit();
    }

    tables::Contents contents;

private:
    Database& m_database;
    std::optional<Database::Transaction> m_transaction;
};

Project Project::openOrCreate(const QString& path)
{
    requireWritable(path);
    Project project(Database(path, Database::Mode::Create));
    if (tables::formatOf(project.m_database) == 0)
        Change(project).commit();
    return project;
}

/// Writes a run's row, with checksums of it and of the blocks that are now stored under those names.
void Project::sealRow(RunRow row, const QStringList& series)
{
    QJsonObject checksums;
    for (const QString& name : series)
        checksums[name] = Series{row.id, name}.read(m_database).value_or(QString());
    row.series = compactText(checksums);
    row.checksum = row.dueChecksum();
    row.write(m_database);
}

/// A run that is damaged gets no checksum, and so stays damaged.
void Project::upgrade()
{
    QList<RunRow> intact;
    RunRow::forEach(m_database, "id > ?", 0, [&](const RunRow& row) {
        if (runFrom(row) && hasIntactBlocks(row))
            intact << row;
    });
    const QList<QJsonObject> away = submissions();
    tables::extendFormatOne(m_database);
    for (const RunRow& row : intact)
        sealRow(row, Series::namesIn(m_database, row.id));
    for (const QJsonObject& submission : away)
        tables::writeSubmission(m_database, submission);
}

Project Project::intactPart() const // NOLINT(misc-no-recursion)
{
    Project fresh(Database({}, Database::Mode::Create));
    Change filling(fresh);
    filling.contents = contents();
    filling.contents.isFreshRecording = false;
    for (const qint64 id : filling.contents.runIds)
        fresh.copyRun(*this, id, id);
    for (const QJsonObject& submission : tables::readSubmissions(m_database))
        tables::writeSubmission(fresh.m_database, submission);
    filling.commit();
    return fresh;
}

/// Makes the file anew. The old one is kept beside it, since a specialist's tool may get more out of it.
void Project::rebuild() // NOLINT(misc-no-recursion)
{
    const Database::ExclusiveLock lock(m_database);
    if (isSound()) // Another process was quicker.
        return;
    const Project fresh = intactPart();
    saveCopy(nextFreePath(path() + ".damaged"));
    m_database.overwriteWith(fresh.m_database);
}

/// The same for a file that SQLite can neither lock nor write.
void Project::rebuildStart() // NOLINT(misc-no-recursion)
{
    const QString file = QFileInfo(path()).canonicalFilePath();
    QLockFile lock(file + ".lock");
    lock.setStaleLockTime(0);
    if (lock.lock() && open(file).m_database.isSubstitute()) {
        const Project fresh = intactPart();
        if (!QFile::rename(file, nextFreePath(file + ".damaged")))
            throw JobError(QString("Cannot set the damaged %1 aside.").arg(path()));
        Database(file, Database::Mode::Create).overwriteWith(fresh.m_database);
    }
    m_database = std::move(open(path()).m_database);
}

/// A series that is damaged is left out, but keeps its checksum, which so goes on failing.
void Project::copyRun(const Project& source, qint64 sourceId, qint64 id)
{
    const Database::Rows lock = source.m_database.readLock();
    std::optional<RunRow> row = source.intactRow(sourceId);
    if (!row || (row->series.isEmpty() && !source.hasIntactBlocks(*row)))
        return;
    const QStringList names = source.seriesNames(*row);
    for (const QString& name : names) {
        qint64 position = 0;
        if (const std::optional<Series> series = source.intactSeries(*row, name))
            series->read(source.m_database, [&](const QByteArray& block) {
                Series{id, name}.write(m_database, position++, block);
            });
    }
    row->id = id;
    if (row->series.isEmpty()) {
        sealRow(*row, names);
        return;
    }
    row->checksum = row->dueChecksum();
    row->write(m_database);
}

qint64 Project::addRun(const Run& run, const BlockSpool& spool, const std::stop_token& stop,
                       const QString& submission)
{
    QJsonObject details = run.toJson();
    details.remove("id");
    const auto take = [&](const char* column) { return details.take(column).toString().toUtf8(); };
    RunRow row{0, take("kind"), take("name"), take("started"), storedText(details), {}, {}};
    const QByteArray bulk = run.bulk.isEmpty() ? QByteArray() : encodeBytes(storedText(run.bulk));

    Change change(*this);
    row.id = change.contents.lastRunId + 1;
    if (!bulk.isEmpty())
        Series{row.id, tables::bulkSeries}.write(m_database, 0, bulk);
    for (auto rows = spool.m_database.query("SELECT series, rowid, data FROM blocks ORDER BY rowid");
         rows.next();) {
        throwIfStopped(stop);
        Series{row.id, rows.text(0)}.write(m_database, rows.integer(1), rows.bytes(2));
    }
    sealRow(row, Series::namesIn(m_database, row.id));
    change.contents.addRun(row.id);
    if (change.contents.submissionIds.removeAll(submission) > 0)
        m_database.execute("DELETE FROM submissions WHERE id = ?", {submission});
    change.commit();
    return row.id;
}

void Project::markAsFreshRecording()
{
    Change change(*this);
    change.contents.isFreshRecording = true;
    change.commit();
}

void Project::addSubmission(const QJsonObject& submission)
{
    Change change(*this);
    tables::writeSubmission(m_database, submission);
    change.contents.submissionIds << submission["id"].toString();
    change.contents.submissionIds.removeDuplicates();
    change.commit();
}

void Project::removeSubmission(const QString& id)
{
    Change change(*this);
    m_database.execute("DELETE FROM submissions WHERE id = ?", {id});
    change.contents.submissionIds.removeAll(id);
    change.commit();
}

QList<qint64> Project::addRunsOf(const Project& source, const QList<qint64>& ids, Numbering numbering)
{
    if (isSameFile(source.path(), path()))
        throw UsageError(QString("Those runs are in %1 already.").arg(path()));
    const QList<qint64> present = source.contents().runIds;
    QList<qint64> added;
    Change change(*this);
    for (const qint64 id : ids) {
        if (!present.contains(id))
            source.rowOf(id);
        added << (numbering == Numbering::Kept ? id : change.contents.lastRunId + 1);
        copyRun(source, id, added.back());
        change.contents.addRun(added.back());
    }
    change.commit();
    return added;
}

void Project::annotate(qint64 id, const std::optional<QString>& name, const std::optional<QString>& note)
{
    if (name && (name->trimmed().isEmpty() || name->size() > maxNameLetters))
        throw UsageError(QString("A run's name has from 1 to %1 characters.").arg(maxNameLetters),
                         "Its note has room for more.");
    requireUsable(path());
    Change change(*this);
    RunRow row = rowOf(id);
    if (name)
        row.name = name->simplified().toUtf8();
    if (note) {
        QJsonObject details = parseObject(row.details).value_or(QJsonObject());
        details["note"] = note->trimmed();
        row.details = storedText(details);
    }
    row.checksum = row.dueChecksum();
    row.write(m_database);
    change.commit();
}

void Project::removeRuns(const QList<qint64>& ids)
{
    requireWritable(path());
    Change change(*this, Check::Whole);
    for (const qint64 id : ids) {
        if (!change.contents.runIds.removeOne(id))
            rowOf(id);
        m_database.execute("DELETE FROM blocks WHERE run = ?", {id});
        m_database.execute("DELETE FROM runs WHERE id = ?", {id});
    }
    change.commit();
    if (4 * m_database.integer("PRAGMA freelist_count") < m_database.integer("PRAGMA page_count"))
        return;
    try {
        m_database.execute("VACUUM");
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): with no room to shrink the file, later runs fill
                             // its gaps.
    }
}

} // namespace warpbench
