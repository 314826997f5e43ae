#include "core/project/project.h"

#include "core/base/error.h"
#include "core/base/output_file.h"
#include "core/project/block_codec.h"

#include <QFileInfo>
#include <QJsonDocument>
#include <QtEndian>

namespace warpbench {
namespace {

constexpr const char* bulkSeries = "bulk";

constexpr qint64 applicationId = 0x57425052; // "WBPR"

void createSchema(Database& database)
{
    database.execute("CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL,"
                     " name TEXT NOT NULL, started TEXT NOT NULL, details TEXT NOT NULL)");
    database.execute("CREATE TABLE blocks (run INTEGER NOT NULL REFERENCES runs, series TEXT NOT NULL,"
                     " position INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (run, series, position))");
    database.execute(qPrintable(QString("PRAGMA application_id = %1").arg(applicationId)));
    database.execute(qPrintable(QString("PRAGMA user_version = %1").arg(Project::formatVersion)));
}

Run runFromRow(const Database::Rows& row)
{
    const QJsonDocument details = QJsonDocument::fromJson(row.bytes(4));
    requireIntact(details.isObject());
    QJsonObject json = details.object();
    json["id"] = row.integer(0);
    json["kind"] = QString::fromUtf8(row.bytes(1));
    json["name"] = QString::fromUtf8(row.bytes(2));
    json["started"] = QString::fromUtf8(row.bytes(3));
    return Run::fromJson(json);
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
    if (isBlank())
        return;
    if (m_database.integer("PRAGMA application_id") != applicationId)
        throw Error(ErrorCode::BadInput, QString("%1 is not a Warpbench project.").arg(m_database.path()));
    if (m_database.integer("PRAGMA user_version") > formatVersion)
        throw Error(ErrorCode::BadInput, QString("%1 was saved by a newer Warpbench.").arg(m_database.path()),
                    "Update Warpbench to open it.");
}

Project Project::open(const QString& path)
{
    if (!QFileInfo(path).isFile())
        throw Error(ErrorCode::BadInput, QString("Cannot open %1: there is no such file.").arg(path));
    return Project(Database(path, Database::Mode::Existing));
}

Project Project::openOrCreate(const QString& path)
{
    requireWritable(path);
    Project project(Database(path, Database::Mode::Create));
    Database::Transaction transaction(project.m_database);
    if (project.isBlank())
        createSchema(project.m_database);
    transaction.commit();
    return project;
}

void Project::requireUsable(const QString& path)
{
    requireWritable(path);
    if (QFileInfo::exists(path))
        open(path);
}

bool Project::isAt(const QString& path)
{
    constexpr QByteArrayView signature = "SQLite format 3";
    constexpr qsizetype idOffset = 68;
    QFile file(path);
    const QByteArray header =
        QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) ? file.read(idOffset + 4) : QByteArray();
    return header.startsWith(signature) && header.size() == idOffset + 4 &&
           qFromBigEndian<qint32>(header.constData() + idOffset) == applicationId;
}

/// An empty file, such as one that another process has only just created, is a project with no runs.
bool Project::isBlank() const
{
    // SQLite also takes a file of one byte for an empty database.
    return m_database.integer("SELECT count(*) FROM sqlite_master") == 0 &&
           QFileInfo(m_database.path()).size() != 1;
}

QList<Run> Project::runs() const
{
    QList<Run> runs;
    if (isBlank())
        return runs;
    for (auto rows = m_database.query("SELECT id, kind, name, started, details FROM runs ORDER BY id");
         rows.next();)
        runs << runFromRow(rows);
    return runs;
}

Run Project::run(qint64 id) const
{
    auto rows = m_database.query("SELECT id, kind, name, started, details FROM runs WHERE id = ?", {id});
    if (!rows.next())
        throw Error(ErrorCode::BadInput,
                    QString("%1 has no run %2.").arg(m_database.path(), QString::number(id)));
    Run run = runFromRow(rows);
    for (const QByteArray& block : blocks(id, bulkSeries)) {
        run.bulk = QJsonDocument::fromJson(decodeBytes(block)).object();
        requireIntact(!run.bulk.isEmpty());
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

qint64 Project::addRun(const Run& run, const BlockSpool& spool, const std::stop_token& stop)
{
    QJsonObject details = run.toJson();
    details.remove("id");
    QVariantList values;
    for (const char* column : {"kind", "name", "started"})
        values << details.take(column).toString();
    values << QString::fromUtf8(QJsonDocument(details).toJson(QJsonDocument::Compact));

    Database::Transaction transaction(m_database);
    m_database.execute("INSERT INTO runs (kind, name, started, details) VALUES (?, ?, ?, ?)", values);
    const qint64 id = m_database.integer("SELECT last_insert_rowid()");
    if (!run.bulk.isEmpty())
        m_database.execute(
            "INSERT INTO blocks VALUES (?, ?, 0, ?)",
            {id, bulkSeries, encodeBytes(QJsonDocument(run.bulk).toJson(QJsonDocument::Compact))});
    for (auto rows = spool.m_database.query("SELECT series, rowid, data FROM blocks ORDER BY rowid");
         rows.next();) {
        throwIfStopped(stop);
        m_database.execute("INSERT INTO blocks VALUES (?, ?, ?, ?)",
                           {id, QString::fromUtf8(rows.bytes(0)), rows.integer(1), rows.bytes(2)});
    }
    transaction.commit();
    return id;
}

void Project::saveCopy(const QString& path) const
{
    // While a statement is open, its shared lock keeps writers out of the file.
    auto lock = m_database.query("SELECT name FROM sqlite_master");
    lock.next();

    constexpr qint64 chunkBytes = 1 << 20;
    QFile source(m_database.path());
    OutputFile copy(path);
    for (bool more = source.open(QIODevice::ReadOnly); more && source.error() == QFile::NoError;
         more = !source.atEnd()) {
        const QByteArray chunk = source.read(chunkBytes);
        copy.write({chunk.constData(), static_cast<std::size_t>(chunk.size())});
    }
    if (source.error() != QFile::NoError)
        throw Error(ErrorCode::Failed,
                    QString("Cannot read %1: %2.").arg(source.fileName(), source.errorString()));
    copy.commit();
}

} // namespace warpbench
