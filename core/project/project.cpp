#include "core/project/project.h"

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/output_file.h"
#include "core/base/system.h"
#include "core/base/units.h"
#include "core/project/block_codec.h"

#include <QFileInfo>
#include <QtEndian>

namespace warpbench {
namespace {

constexpr const char* bulkSeries = "bulk";
constexpr const char* insertBlock = "INSERT INTO blocks VALUES (?, ?, ?, ?)";

constexpr qint32 applicationId = 0x57425052; // "WBPR"

void createSchema(Database& database)
{
    database.execute("CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL,"
                     " name TEXT NOT NULL, started TEXT NOT NULL, details TEXT NOT NULL)");
    database.execute("CREATE TABLE blocks (run INTEGER NOT NULL REFERENCES runs, series TEXT NOT NULL,"
                     " position INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (run, series, position))");
    database.execute(qPrintable(QString("PRAGMA application_id = %1").arg(applicationId)));
    database.execute(qPrintable(QString("PRAGMA user_version = %1").arg(Project::formatVersion)));
}

/// It goes by the header alone, because a query could write: it would replay another program's journal.
bool isMarked(const Database& database)
{
    constexpr qsizetype idOffset = 68;
    const QByteArray header = database.storedBytes(0, idOffset + 4);
    return header.startsWith(Database::signature) && header.size() == idOffset + 4 &&
           qFromBigEndian<qint32>(header.constData() + idOffset) == applicationId;
}

Error damaged(const QString& path, const QString& part = {})
{
    return {ErrorCode::BadInput, QString("%1 is damaged%2.").arg(path, part), "Restore it from a copy."};
}

} // namespace

BlockSpool::BlockSpool() : m_database({}, Database::Mode::Create)
{
    m_database.execute("PRAGMA journal_mode = OFF");
    m_database.execute("CREATE TABLE blocks (series TEXT, data BLOB)");
}

void BlockSpool::add(const QString& series, const QByteArray& block)
{
    m_database.execute("INSERT INTO blocks VALUES (?, ?)", {series, block});
}

Project::Project(Database database) : m_database(std::move(database))
{
    if (QFileInfo(path()).size() > 0 && !isMarked(m_database))
        throw Error(ErrorCode::BadInput, QString("%1 is not a Warpbench project.").arg(path()));
    if (m_database.integer("PRAGMA user_version") > formatVersion)
        throw Error(ErrorCode::BadInput, QString("%1 was saved by a newer Warpbench.").arg(path()),
                    "Update Warpbench to open it.");
}

Project Project::open(const QString& path)
{
    if (const QFileInfo file(path); !file.isFile())
        throw Error(ErrorCode::BadInput,
                    QString("Cannot open %1: %2.")
                        .arg(path, file.exists() ? "it is not a file" : "there is no such file"));
    return Project(Database(path, Database::Mode::Existing));
}

Project Project::openOrCreate(const QString& path)
{
    requireWritable(path);
    Project project(Database(path, Database::Mode::Create));
    Database::Transaction transaction(project.m_database);
    if (project.isBlank())
        createSchema(project.m_database);
    else
        project.requireSound();
    transaction.commit();
    return project;
}

void Project::requireUsable(const QString& path)
{
    requireWritable(path);
    if (!QFileInfo(QFileInfo(path).absolutePath())
             .isWritable()) // A change needs a journal beside the project.
        throw Error(ErrorCode::Failed, QString("Cannot write %1: its folder is read-only.").arg(path));
    if (QFileInfo::exists(path))
        open(path).runs();
}

bool Project::isAt(const QString& path)
{
    const QFileInfo file(path);
    return file.isFile() && file.isReadable() && isMarked(Database(path, Database::Mode::ReadOnly));
}

/// An empty file, such as one that another process has only just created, is a project with no runs.
bool Project::isBlank() const
{
    return m_database.integer("SELECT count(*) FROM sqlite_master") == 0;
}

/// Walks every table and index, but not the blocks' own bytes, which have checksums and may be gigabytes.
void Project::requireSound() const
{
    Database::Rows verdict = m_database.query("PRAGMA quick_check(runs)");
    if (!verdict.next() || verdict.bytes(0) != "ok" ||
        m_database.integer(
            "SELECT (SELECT count(series) FROM blocks) = (SELECT count(length(data)) FROM blocks)"
            " AND (SELECT count(*) FROM sqlite_sequence) <= 1") == 0)
        throw damaged(path());
}

Database::Rows Project::rowOf(qint64 id) const
{
    if (!isBlank()) {
        auto rows = m_database.query("SELECT id, kind, name, started, details FROM runs WHERE id = ?", {id});
        if (rows.next())
            return rows;
    }
    throw Error(ErrorCode::BadInput, QString("%1 has no run %2.").arg(path(), QString::number(id)));
}

Run Project::runFrom(const Database::Rows& row) const
{
    std::optional<QJsonObject> details = parseObject(row.bytes(4));
    if (!details)
        throw damaged(path(), QString(" in run %1").arg(row.integer(0)));
    QJsonObject& json = *details;
    json["id"] = row.integer(0);
    json["kind"] = row.text(1);
    json["name"] = row.text(2);
    json["started"] = row.text(3);
    return Run::fromJson(json);
}

QList<Run> Project::runs() const
{
    QList<Run> runs;
    if (isBlank())
        return runs;
    requireSound();
    for (auto rows = m_database.query("SELECT id, kind, name, started, details FROM runs ORDER BY id");
         rows.next();)
        runs << runFrom(rows);
    return runs;
}

Run Project::run(qint64 id) const
{
    const Database::Rows row = rowOf(id);
    Run run = runFrom(row);
    for (const QByteArray& block : blocks(id, bulkSeries)) {
        try {
            run.bulk = parseObject(decodeBytes(block)).value_or(QJsonObject());
            requireIntact(!run.bulk.isEmpty());
        } catch (const Error&) {
            throw damaged(path(), QString(" in run %1").arg(id));
        }
    }
    return run;
}

QList<QByteArray> Project::blocks(qint64 runId, const QString& series) const
{
    QList<QByteArray> blocks;
    auto rows = m_database.query("SELECT data FROM blocks WHERE run = ? AND series = ? ORDER BY position",
                                 {runId, series});
    while (rows.next())
        blocks << rows.bytes(0);
    return blocks;
}

QList<QByteArray> Project::blocksToLoad(qint64 runId, const QString& series) const
{
    const QList<QByteArray> stored = blocks(runId, series);
    std::uint64_t sizeBytes = 0;
    for (const QByteArray& block : stored)
        sizeBytes += contentSize(block);
    if (sizeBytes > physicalMemoryBytes())
        throw Error(
            ErrorCode::BadInput,
            QString("Run %1 of %2 is too large: it needs over %3 of memory, and this computer has %4.")
                .arg(QString::number(runId), path(), formatBytes(sizeBytes),
                     formatBytes(physicalMemoryBytes())));
    return stored;
}

/// An id of 0 takes the next number.
qint64 Project::insertRow(const QVariantList& values)
{
    m_database.execute("INSERT INTO runs VALUES (nullif(?, 0), ?, ?, ?, ?)", values);
    return m_database.integer("SELECT last_insert_rowid()");
}

BlockSpool Project::spoolOf(qint64 runId) const
{
    BlockSpool spool;
    for (auto rows = m_database.query(
             "SELECT series, data FROM blocks WHERE run = ? AND series != ? ORDER BY series, position",
             {runId, bulkSeries});
         rows.next();)
        spool.add(rows.text(0), rows.bytes(1));
    return spool;
}

qint64 Project::addRun(const Run& run, const BlockSpool& spool, const std::stop_token& stop,
                       const QString& submission)
{
    QJsonObject details = run.toJson();
    details.remove("id");
    QVariantList values{0};
    for (const char* column : {"kind", "name", "started"})
        values << details.take(column).toString();
    values << QString(compactText(details));

    Database::Transaction transaction(m_database);
    const qint64 id = insertRow(values);
    if (!run.bulk.isEmpty())
        m_database.execute(insertBlock, {id, bulkSeries, 0, encodeBytes(compactText(run.bulk))});
    for (auto rows = spool.m_database.query("SELECT series, rowid, data FROM blocks ORDER BY rowid");
         rows.next();) {
        throwIfStopped(stop);
        m_database.execute(insertBlock, {id, rows.text(0), rows.integer(1), rows.bytes(2)});
    }
    if (!submission.isEmpty())
        removeSubmission(submission);
    transaction.commit();
    return id;
}

QList<QJsonObject> Project::submissions() const
{
    QList<QJsonObject> submissions;
    if (m_database.integer("SELECT count(*) FROM sqlite_master WHERE name = 'submissions'") == 0)
        return submissions;
    for (auto rows = m_database.query("SELECT details FROM submissions ORDER BY rowid"); rows.next();)
        submissions << parseObject(rows.bytes(0)).value_or(QJsonObject());
    return submissions;
}

void Project::addSubmission(const QJsonObject& submission)
{
    Database::Transaction transaction(m_database);
    m_database.execute("CREATE TABLE IF NOT EXISTS submissions (id TEXT PRIMARY KEY, details TEXT NOT NULL)");
    m_database.execute("INSERT OR REPLACE INTO submissions VALUES (?, ?)",
                       {submission["id"].toString(), QString(compactText(submission))});
    transaction.commit();
}

void Project::removeSubmission(const QString& id)
{
    m_database.execute("DELETE FROM submissions WHERE id = ?", {id});
}

QList<qint64> Project::addRunsOf(const Project& source, const QList<qint64>& ids, Numbering numbering)
{
    if (QFileInfo(source.path()) == QFileInfo(path()))
        throw Error(ErrorCode::Usage, QString("Those runs are in %1 already.").arg(path()));
    QList<qint64> added;
    Database::Transaction transaction(m_database);
    for (const qint64 id : ids) {
        const Database::Rows row = source.rowOf(id);
        source.runFrom(row); // Damage stays where it is.
        added << insertRow(
            {numbering == Numbering::Kept ? id : 0, row.text(1), row.text(2), row.text(3), row.text(4)});
        for (auto rows =
                 source.m_database.query("SELECT series, position, data FROM blocks WHERE run = ?", {id});
             rows.next();)
            m_database.execute(insertBlock, {added.back(), rows.text(0), rows.integer(1), rows.bytes(2)});
    }
    transaction.commit();
    return added;
}

void Project::annotate(qint64 id, const std::optional<QString>& name, const std::optional<QString>& note)
{
    if (name && (name->trimmed().isEmpty() || name->size() > maxNameLetters))
        throw Error(ErrorCode::Usage,
                    QString("A run's name has from 1 to %1 characters.").arg(maxNameLetters),
                    "Its note has room for more.");
    requireUsable(path());
    Database::Transaction transaction(m_database);
    QJsonObject details = parseObject(rowOf(id).bytes(4)).value_or(QJsonObject());
    if (name)
        m_database.execute("UPDATE runs SET name = ? WHERE id = ?", {name->simplified(), id});
    if (note) {
        details["note"] = note->trimmed();
        m_database.execute("UPDATE runs SET details = ? WHERE id = ?", {QString(compactText(details)), id});
    }
    transaction.commit();
}

void Project::removeRuns(const QList<qint64>& ids)
{
    requireWritable(path());
    m_database.execute("PRAGMA secure_delete = ON");
    Database::Transaction transaction(m_database);
    for (const qint64 id : ids) {
        rowOf(id);
        m_database.execute("DELETE FROM blocks WHERE run = ?", {id});
        m_database.execute("DELETE FROM runs WHERE id = ?", {id});
    }
    transaction.commit();

    if (4 * m_database.integer("PRAGMA freelist_count") < m_database.integer("PRAGMA page_count"))
        return;
    try {
        m_database.execute("VACUUM");
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): with no room to shrink the file, later runs fill
                             // its gaps.
    }
}

void Project::saveCopy(const QString& path) const
{
    // While a statement is open, its shared lock keeps writers out of the file.
    auto lock = m_database.query("SELECT name FROM sqlite_master");
    lock.next();

    constexpr qint64 chunkBytes = 1 << 20;
    OutputFile copy(path);
    for (qint64 offset = 0;; offset += chunkBytes) {
        const QByteArray chunk = m_database.storedBytes(offset, chunkBytes);
        if (chunk.isEmpty())
            break;
        copy.write({chunk.constData(), static_cast<std::size_t>(chunk.size())});
    }
    // A journal that a killed writer left there would be played back into the copy.
    QFile::remove(path + Database::journalSuffix);
    copy.commit();
}

} // namespace warpbench
