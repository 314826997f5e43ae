#include "core/project/tables.h"

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/input/checksum.h"
#include "core/project/block_codec.h"
#include "core/project/page_scan.h"

#include <QJsonArray>

namespace warpbench::tables {
namespace {

/// With its length, so that no byte can pass from one part to the next unseen.
void addPart(Checksum& checksum, const QByteArray& part)
{
    checksum.add(QByteArray::number(part.size()) += ':');
    checksum.add(part);
}

QByteArray checksumOf(std::initializer_list<QByteArray> parts)
{
    Checksum checksum;
    for (const QByteArray& part : parts)
        addPart(checksum, part);
    return checksum.text().toLatin1();
}

QString scanSeries(const Database& database, const Series& series,
                   const std::function<void(const QByteArray&)>& visit)
{
    const QByteArrayList key{QByteArray::number(series.runId), series.name.toUtf8()};
    QMap<qint64, QByteArray> blocks;
    scanPages(
        database, 4, [&](const ScannedRow& row) { return row.columns.first(2) == key; },
        [&](const ScannedRow& row) { blocks[row.columns[2].toLongLong()] = row.columns[3]; });
    Checksum checksum;
    for (const QByteArray& block : blocks) {
        addPart(checksum, block);
        if (visit)
            visit(block);
    }
    return checksum.text();
}

} // namespace

qint64 formatOf(const Database& database)
{
    return database.integer("PRAGMA user_version");
}

constexpr const char* runsTable =
    "CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL,"
    " name TEXT NOT NULL, started TEXT NOT NULL, details TEXT NOT NULL)";
constexpr const char* blocksTable =
    "CREATE TABLE blocks (run INTEGER NOT NULL REFERENCES runs, series TEXT NOT NULL,"
    " position INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (run, series, position))";

void create(Database& database)
{
    database.execute(runsTable);
    database.execute(blocksTable);
    database.execute(qPrintable(QString("PRAGMA application_id = %1").arg(applicationId)));
    extendFormatOne(database);
}

void extendFormatOne(Database& database)
{
    database.execute("ALTER TABLE runs ADD COLUMN series TEXT");
    database.execute("ALTER TABLE runs ADD COLUMN checksum TEXT");
    database.execute("DROP TABLE IF EXISTS submissions");
    database.execute("CREATE TABLE submissions (id TEXT, details TEXT, checksum TEXT)");
    database.execute("CREATE TABLE contents (details TEXT, checksum TEXT)");
    database.execute(qPrintable(QString("PRAGMA user_version = %1").arg(formatVersion)));
}

void requireColumns(const Database& database)
{
    // A definition with a wrong letter may still parse, and then mean something else.
    requireIntact(database
                      .query("SELECT 1 FROM sqlite_master WHERE instr(sql, ?) = 1 OR sql IN (?, 'CREATE "
                             "TABLE sqlite_sequence(name,seq)') LIMIT 1 OFFSET 2",
                             {QString(runsTable).chopped(1), blocksTable})
                      .next());
    if (formatOf(database) > 1)
        database.query("SELECT series, r.checksum, c.details, c.checksum, s.id, s.details, s.checksum FROM "
                       "runs r, contents c, submissions s");
}

bool survives(const std::function<void()>& read)
{
    try {
        read();
        return true;
    } catch (const Error& error) {
        if (error.code() != ErrorCode::BadInput)
            throw;
        return false;
    }
}

bool isStructureSound(const Database& database, const QByteArray& table)
{
    bool isSound = false;
    survives([&] {
        const QByteArray sql =
            table.isEmpty() ? "PRAGMA integrity_check(1)" : "PRAGMA quick_check(" + table + ')';
        Database::Rows verdict = database.query(sql.constData());
        isSound = verdict.next() && verdict.bytes(0) == "ok";
    });
    return isSound;
}

void RunRow::forEach(const Database& database, const QByteArray& condition, qint64 id,
                     const std::function<void(const RunRow&)>& visit)
{
    const QByteArray sql = QByteArray("SELECT id, kind, name, started, details, ") +
                           (formatOf(database) == 1 ? "'', ''" : "series, checksum") + " FROM runs WHERE " +
                           condition;
    for (Database::Rows rows = database.query(sql.constData(), {id}); rows.next();)
        visit({rows.integer(0), rows.bytes(1), rows.bytes(2), rows.bytes(3), rows.bytes(4), rows.bytes(5),
               rows.bytes(6)});
}

void RunRow::scanFor(const Database& database, qint64 id, const std::function<void(const RunRow&)>& visit)
{
    scanPages(
        database, 7, [id](const ScannedRow& row) { return row.rowId == id; },
        [&](const ScannedRow& row) {
            const QByteArrayList& columns = row.columns;
            visit({id, columns[1], columns[2], columns[3], columns[4], columns[5], columns[6]});
        });
}

QByteArray RunRow::dueChecksum() const
{
    return checksumOf({QByteArray::number(id), kind, name, started, details, series});
}

void RunRow::write(Database& database) const
{
    database.execute(
        "INSERT OR REPLACE INTO runs VALUES (?, CAST(? AS TEXT), CAST(? AS TEXT), CAST(? AS TEXT),"
        " CAST(? AS TEXT), CAST(? AS TEXT), CAST(? AS TEXT))",
        {id, kind, name, started, details, series, checksum});
}

QStringList Series::namesIn(const Database& database, qint64 runId)
{
    QStringList names;
    for (auto rows = database.query("SELECT DISTINCT series FROM blocks WHERE run = ?", {runId});
         rows.next();)
        names << rows.text(0);
    return names;
}

std::optional<QString> Series::read(const Database& database,
                                    const std::function<void(const QByteArray&)>& visit) const
{
    if (route == Route::Pages)
        return scanSeries(database, *this, visit);
    const bool usesIndex = route == Route::Index;
    // Blocks are written in their order, so that is the table's too.
    const char* sql = usesIndex ? "SELECT data FROM blocks WHERE run = ? AND series = ? ORDER BY position"
                                : "SELECT data FROM blocks NOT INDEXED WHERE run = ? AND series = ?";
    Checksum checksum;
    std::optional<Database::Rows> rows;
    QByteArray block;
    for (bool hasMore = true; hasMore;) {
        const bool isRead = survives([&] {
            hasMore = (rows ? *rows : rows.emplace(database.query(sql, {runId, name}))).next();
            block = hasMore ? rows->bytes(0) : QByteArray();
        });
        if (!isRead) // The table's later pages may be other runs', and the checksum tells.
            return usesIndex ? std::nullopt : std::optional(checksum.text());
        if (hasMore)
            addPart(checksum, block);
        if (hasMore && visit)
            visit(block);
    }
    return checksum.text();
}

void Series::write(Database& database, qint64 position, const QByteArray& block) const
{
    database.execute("INSERT INTO blocks VALUES (?, ?, ?, ?)", {runId, name, position, block});
}

std::optional<Contents> Contents::read(const Database& database)
{
    std::optional<QJsonObject> json;
    survives([&] {
        if (auto row = database.query("SELECT details, checksum FROM contents");
            row.next() && checksumOf({row.bytes(0)}) == row.bytes(1))
            json = parseObject(row.bytes(0));
    });
    if (!json)
        return std::nullopt;
    Contents contents{{},
                      json->value("last_run").toInteger(),
                      json->value("submissions").toVariant().toStringList(),
                      json->value("fresh_recording").toBool()};
    for (const QJsonValue id : json->value("runs").toArray())
        contents.addRun(id.toInteger());
    return contents;
}

void Contents::addRun(qint64 id)
{
    if (const auto place = std::ranges::lower_bound(runIds, id); place == runIds.end() || *place != id)
        runIds.insert(place, id);
    lastRunId = std::max(lastRunId, id);
}

void Contents::write(Database& database) const
{
    QJsonArray runs;
    std::ranges::copy(runIds, std::back_inserter(runs));
    const QByteArray text = storedText({{"runs", runs},
                                        {"last_run", lastRunId},
                                        {"submissions", QJsonArray::fromStringList(submissionIds)},
                                        {"fresh_recording", isFreshRecording}});
    database.execute("DELETE FROM contents");
    database.execute("INSERT INTO contents VALUES (?, ?)", {QString(text), QString(checksumOf({text}))});
}

QList<QJsonObject> readSubmissions(const Database& database)
{
    const bool hasChecksums = formatOf(database) > 1;
    QList<QJsonObject> submissions;
    survives([&] {
        for (auto rows =
                 database.query(hasChecksums ? "SELECT details, checksum FROM submissions ORDER BY rowid"
                                             : "SELECT details FROM submissions ORDER BY rowid");
             rows.next();) {
            const std::optional<QJsonObject> json = parseObject(rows.bytes(0));
            if (json && (!hasChecksums || checksumOf({rows.bytes(0)}) == rows.bytes(1)))
                submissions << *json;
        }
    });
    return submissions;
}

void writeSubmission(Database& database, const QJsonObject& submission)
{
    const QByteArray text = storedText(submission);
    database.execute("DELETE FROM submissions WHERE id = ?", {submission["id"].toString()});
    database.execute("INSERT INTO submissions VALUES (?, ?, ?)",
                     {submission["id"].toString(), QString(text), QString(checksumOf({text}))});
}

} // namespace warpbench::tables
