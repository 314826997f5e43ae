// Opening and reading. project_changes.cpp has all that writes.

#include "core/project/project.h"

#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/base/json.h"
#include "core/base/output_file.h"
#include "core/base/process_limits.h"
#include "core/base/units.h"
#include "core/project/block_codec.h"
#include "core/project/run_choice.h"
#include "core/project/tables.h"

#include <QFileInfo>
#include <QtEndian>

namespace warpbench {
namespace {

using tables::bulkSeries;
using tables::RunRow;
using tables::Series;
using tables::survives;

/// It goes by the header alone, because a query could write: it would replay another program's journal.
bool isMarked(const Database& database)
{
    constexpr qsizetype idOffset = 68;
    const QByteArray header = database.storedBytes(0, idOffset + 4);
    return header.startsWith(Database::signature) && header.size() == idOffset + 4 &&
           qFromBigEndian<qint32>(header.constData() + idOffset) == tables::applicationId;
}

/// SQLite would believe these fields, and then refuse to write or misplace what it writes.
bool hasUsualLayout(const Database& database)
{
    const QByteArray header = database.storedBytes(0, 68);
    const auto isZero = [&](qsizetype offset, qsizetype count) {
        return header.mid(offset, count) == QByteArray(count, '\0');
    };
    enum Offset : std::uint8_t {
        Versions = 18,
        SpareBytes = 20,
        SchemaFormat = 44,
        VacuumRoot = 52,
        Encoding = 59
    };
    return QByteArrayList{"\1\1", "\2\2"}.contains(header.mid(Versions, 2)) && isZero(SpareBytes, 1) &&
           isZero(SchemaFormat, 3) && isZero(VacuumRoot, 4) && header.mid(Encoding, 1) == "\1";
}

QJsonObject checksumsIn(const RunRow& row)
{
    return parseObject(row.series).value_or(QJsonObject());
}

Run listedAsDamaged(qint64 id, const Run& known)
{
    Run run;
    run.id = id;
    run.request.kind = damagedKind;
    run.name = known.name.isEmpty() ? "Damaged" : "Damaged: " + known.name;
    run.note = known.note;
    run.started = known.started;
    return run;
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
    constexpr qint64 furthestFormat = 50; // Any higher number is damage.
    const bool isEmpty = QFileInfo(path()).size() == 0;
    const bool isOurs = isEmpty || isMarked(m_database);
    m_database.tolerateDamage();
    qint64 format = -1;
    if (isEmpty || (isOurs && hasUsualLayout(m_database)))
        survives([&] {
            const Database::Rows lock = m_database.readLock();
            const qint64 claimed = tables::formatOf(m_database);
            if (claimed > 0 && claimed <= tables::formatVersion)
                tables::requireColumns(m_database);
            if (claimed > 0 || m_database.integer("PRAGMA page_count") == 0)
                format = claimed;
        });
    if (format > tables::formatVersion && format <= furthestFormat)
        throw InputError(QString("%1 was saved by a newer Warpbench.").arg(path()),
                         "Update Warpbench to open it.");
    if ((format < 0 || format > furthestFormat) && !readWithNewStart())
        throw isOurs ? Error(ErrorCode::BadInput, QString("%1 is damaged at its start.").arg(path()),
                             "Restore it from a copy.")
                     : Error(ErrorCode::BadInput, QString("%1 is not a Warpbench project.").arg(path()));
}

/// The first page holds only the header and the tables' definitions, so a new project's can stand in for it.
/// That happens in memory, and counts only if something is then found intact.
bool Project::readWithNewStart()
{
    Database blank({}, Database::Mode::Create);
    tables::create(blank);
    const qint64 pageBytes = blank.integer("PRAGMA page_size");
    const qint64 size = QFileInfo(path()).size();
    const QByteArray secondType = m_database.storedBytes(pageBytes, 1);
    if ((secondType != "\x05" && secondType != "\x0d") || std::cmp_greater(2 * size, usableMemoryBytes()))
        return false;
    QByteArray bytes = blank.firstPage();
    constexpr qint64 chunkBytes = 1 << 20;
    for (qint64 offset = pageBytes; offset < size; offset += chunkBytes)
        bytes += m_database.storedBytes(offset, chunkBytes);
    constexpr qsizetype pageCountOffset = 28;
    constexpr qsizetype formatOffset = 60;
    qToBigEndian(static_cast<qint32>(size / pageBytes), bytes.data() + pageCountOffset);
    for (qint32 format = tables::formatVersion; format > 0; --format) {
        qToBigEndian(format, bytes.data() + formatOffset);
        m_database.substitute(bytes);
        if (tables::Contents::read(m_database) || !intactAmong(runs()).isEmpty())
            return true;
    }
    return false;
}

Project Project::open(const QString& path)
{
    requireUtf8Path(path);
    if (const QFileInfo file(path); !file.isFile())
        throw InputError(QString("Cannot open %1: %2.")
                             .arg(path, file.exists() ? "it is not a file" : "there is no such file"));
    return Project(Database(path, Database::Mode::Existing));
}

void Project::requireUsable(const QString& path)
{
    requireWritable(path);
    if (!QFileInfo(QFileInfo(path).absolutePath())
             .isWritable()) // A change needs a journal beside the project.
        throw JobError(QString("Cannot write %1: its folder is read-only.").arg(path));
    if (QFileInfo::exists(path))
        open(path);
}

bool Project::isAt(const QString& path)
{
    const QFileInfo file(path);
    return file.isFile() && file.isReadable() && isMarked(Database(path, Database::Mode::ReadOnly));
}

bool Project::hasChecksums() const
{
    return tables::formatOf(m_database) != 1;
}

/// Small enough to be read through in a moment.
bool Project::isSmall() const
{
    constexpr qint64 smallBytes = 32 << 20;
    return QFileInfo(path()).size() <= smallBytes;
}

bool Project::isSound() const
{
    const Database::Rows lock = m_database.readLock();
    return !m_database.isSubstitute() && tables::isStructureSound(m_database) &&
           (tables::formatOf(m_database) < 2 || tables::Contents::read(m_database));
}

/// Without a list of its own, it is what can be found. If the table is damaged too, any number may be a run.
tables::Contents Project::contents() const
{
    if (std::optional<tables::Contents> stored = tables::Contents::read(m_database))
        return *stored;
    tables::Contents found;
    if (tables::formatOf(m_database) == 0)
        return found;
    survives([&] {
        for (auto rows = m_database.query("SELECT id FROM runs"); rows.next();)
            found.addRun(rows.integer(0));
    });
    survives([&] {
        found.lastRunId = std::max(found.lastRunId, m_database.integer("SELECT seq FROM sqlite_sequence"));
    });
    if (!tables::isStructureSound(m_database, "runs")) {
        constexpr qint64 mostLost = 10'000;
        for (qint64 id = 1; id <= std::clamp<qint64>(found.lastRunId, 1, mostLost); ++id)
            found.addRun(id);
    }
    for (const QJsonObject& submission : tables::readSubmissions(m_database))
        found.submissionIds << submission["id"].toString();
    return found;
}

std::optional<Run> Project::runFrom(const RunRow& row) const
{
    const bool isAsWritten = row.checksum.isEmpty() ? !hasChecksums() : row.checksum == row.dueChecksum();
    std::optional<QJsonObject> json = isAsWritten ? parseObject(row.details) : std::nullopt;
    if (!json)
        return std::nullopt;
    json->insert("id", row.id);
    json->insert("kind", QString(row.kind));
    json->insert("name", QString(row.name));
    json->insert("started", QString(row.started));
    return Run::fromJson(*json);
}

/// One damaged id can lead a search astray for its neighbours. The plus sign makes SQLite look at every row.
std::optional<RunRow> Project::intactRow(qint64 id) const
{
    std::optional<RunRow> found;
    const auto take = [&](const RunRow& row) {
        if (row.id == id && runFrom(row))
            found = row;
    };
    for (const char* condition : {"id = ?", "+id = ?"}) {
        if (!found)
            survives([&] { RunRow::forEach(m_database, condition, id, take); });
    }
    if (!found && hasChecksums() && contents().runIds.contains(id))
        RunRow::scanFor(m_database, id, take);
    return found;
}

RunRow Project::rowOf(qint64 id) const
{
    if (const std::optional<RunRow> row = intactRow(id))
        return *row;
    if (contents().runIds.contains(id))
        throwDamaged(id);
    throw InputError(QString("%1 has no run %2.").arg(path(), QString::number(id)));
}

void Project::throwDamaged(qint64 id) const
{
    throw InputError(QString("%1 is damaged in run %2.").arg(path(), QString::number(id)),
                     "Its other runs can still be used. Delete this one, or copy it in from a backup.");
}

QStringList Project::seriesNames(const RunRow& row) const
{
    return row.series.isEmpty() ? Series::namesIn(m_database, row.id) : checksumsIn(row).keys();
}

/// The way to read it that gives what was written. In format 1 only each block's own frame can tell.
std::optional<Series> Project::intactSeries(const RunRow& row, const QString& name) const
{
    if (row.series.isEmpty()) {
        const Series series{row.id, name};
        bool isRead = false;
        survives([&] { isRead = series.read(m_database, decodeBytes).has_value(); });
        return isRead ? std::optional(series) : std::nullopt;
    }
    for (const Series::Route route : Series::routes) {
        if (Series series{row.id, name, route};
            series.read(m_database) == checksumsIn(row).value(name).toString())
            return series;
    }
    return std::nullopt;
}

bool Project::hasIntactBlocks(const RunRow& row) const
{
    QStringList names;
    return survives([&] { names = seriesNames(row); }) &&
           std::ranges::all_of(names,
                               [&](const QString& name) { return intactSeries(row, name).has_value(); });
}

void Project::requireWhole(qint64 id) const
{
    const Database::Rows lock = m_database.readLock();
    if (!hasIntactBlocks(rowOf(id)))
        throwDamaged(id);
}

QList<Run> Project::runs(Check check) const
{
    const Database::Rows lock = m_database.readLock();
    const bool checksBlocks = check == Check::Whole || isSmall();
    QMap<qint64, Run> found;
    const auto take = [&](const RunRow& row) {
        if (const std::optional<Run> run = runFrom(row))
            found[row.id] = !checksBlocks || hasIntactBlocks(row) ? *run : listedAsDamaged(row.id, *run);
    };
    survives([&] { RunRow::forEach(m_database, "+id > ?", 0, take); });
    for (const qint64 id : contents().runIds) {
        // Damage may have ended the walk before it.
        if (const std::optional<RunRow> row = found.contains(id) ? std::nullopt : intactRow(id))
            take(*row);
        if (!found.contains(id))
            found[id] = listedAsDamaged(id, {});
    }
    return found.values();
}

Run Project::run(qint64 id) const
{
    const Database::Rows lock = m_database.readLock();
    Run run = runFrom(rowOf(id)).value_or(Run());
    for (const QByteArray& block : blocks(id, bulkSeries)) {
        survives([&] { run.bulk = parseObject(decodeBytes(block)).value_or(QJsonObject()); });
        if (run.bulk.isEmpty())
            throwDamaged(id);
    }
    return run;
}

QList<QByteArray> Project::blocks(qint64 runId, const QString& series) const
{
    const Database::Rows lock = m_database.readLock();
    const RunRow row = rowOf(runId);
    const QJsonValue due = checksumsIn(row).value(series);
    if (!row.series.isEmpty() && due.isUndefined())
        return {};
    for (const Series::Route route : Series::routes) {
        QList<QByteArray> blocks;
        const std::optional<QString> checksum =
            Series{runId, series, route}.read(m_database, [&](const QByteArray& block) { blocks << block; });
        if (row.series.isEmpty() ? route == Series::Route::Index && checksum : checksum == due.toString())
            return blocks;
    }
    throwDamaged(runId);
}

QList<QByteArray> Project::blocksToLoad(qint64 runId, const QString& series) const
{
    const QList<QByteArray> stored = blocks(runId, series);
    std::uint64_t sizeBytes = 0;
    for (const QByteArray& block : stored)
        sizeBytes += contentSize(block);
    if (sizeBytes > usableMemoryBytes())
        throw InputError(
            QString("Run %1 of %2 is too large: it needs over %3 of memory, and Warpbench may use %4.")
                .arg(QString::number(runId), path(), formatBytes(sizeBytes),
                     formatBytes(usableMemoryBytes())));
    return stored;
}

BlockSpool Project::spoolOf(qint64 runId) const
{
    const Database::Rows lock = m_database.readLock();
    const RunRow row = rowOf(runId);
    BlockSpool spool;
    for (const QString& name : seriesNames(row)) {
        const std::optional<Series> series = intactSeries(row, name);
        if (!series)
            throwDamaged(runId);
        if (name != bulkSeries)
            series->read(m_database, [&](const QByteArray& block) { spool.add(name, block); });
    }
    return spool;
}

bool Project::isFreshRecording() const
{
    if (hasChecksums())
        return contents().isFreshRecording;
    // Format 1 does not say, so it goes by the names that the file and its run were given.
    const QList<Run> all = runs();
    return path().endsWith(".wbtrace") && all.size() == 1 && all.front().name.startsWith("Trace of ") &&
           all.front().note.isEmpty() && submissions().isEmpty();
}

QList<QJsonObject> Project::submissions() const
{
    const Database::Rows lock = m_database.readLock();
    QList<QJsonObject> submissions = tables::readSubmissions(m_database);
    for (const QString& id : tables::Contents::read(m_database).value_or(tables::Contents()).submissionIds) {
        if (std::ranges::none_of(submissions, [&](const QJsonObject& one) { return one["id"] == id; }))
            submissions << QJsonObject{{"id", id}};
    }
    return submissions;
}

void Project::saveCopy(const QString& path, const std::function<void()>& guard) const
{
    const Database::Rows lock = m_database.readLock();

    constexpr qint64 chunkBytes = 1 << 20;
    OutputFile copy(path, guard);
    for (qint64 offset = 0;; offset += chunkBytes) {
        const QByteArray chunk = m_database.storedBytes(offset, chunkBytes);
        if (chunk.isEmpty())
            break;
        copy.write({chunk.constData(), static_cast<std::size_t>(chunk.size())});
    }
    if (guard) // Before the journal goes, which may be that of a project that must stay.
        guard();
    // A journal that a killed writer left there would be played back into the copy.
    QFile::remove(path + Database::journalSuffix);
    copy.commit();
}

} // namespace warpbench
