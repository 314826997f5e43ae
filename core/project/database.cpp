#include "core/project/database.h"

#include "core/base/error.h"
#include "core/base/file_names.h"
#include "core/base/system.h"
#include "core/base/units.h"

#include <sqlite3.h>

namespace warpbench {
namespace {

/// How long to wait for another process that is adding a large run.
constexpr int busyTimeoutMs = 120'000;
/// SQLite's limit on Linux, less the "-journal" that it appends.
constexpr int longestPathBytes = 504;
constexpr int longestValueBytes = 300 << 20;

int bind(sqlite3_stmt* statement, int index, const QVariant& value)
{
    const bool isBlob = value.typeId() == QMetaType::QByteArray;
    if (!isBlob && value.typeId() != QMetaType::QString)
        return sqlite3_bind_int64(statement, index, value.toLongLong());
    const QByteArray bytes = value.toByteArray();
    const auto size = static_cast<sqlite3_uint64>(bytes.size());
    return isBlob ? sqlite3_bind_blob64(statement, index, bytes.constData(), size, SQLITE_TRANSIENT)
                  : sqlite3_bind_text64(statement, index, bytes.constData(), size, SQLITE_TRANSIENT,
                                        SQLITE_UTF8);
}

} // namespace

Database::Rows::Rows(const Database& database, sqlite3_stmt* statement)
    : m_database(&database), m_statement(statement, sqlite3_finalize)
{
}

bool Database::Rows::next()
{
    const int status = sqlite3_step(m_statement.get());
    m_database->check(status);
    return status == SQLITE_ROW;
}

bool Database::Rows::isNull(int column) const
{
    return sqlite3_column_type(m_statement.get(), column) == SQLITE_NULL;
}

qint64 Database::Rows::integer(int column) const
{
    return sqlite3_column_int64(m_statement.get(), column);
}

QByteArray Database::Rows::bytes(int column) const
{
    const void* data = sqlite3_column_blob(m_statement.get(), column);
    return {static_cast<const char*>(data), sqlite3_column_bytes(m_statement.get(), column)};
}

Database::Transaction::Transaction(Database& database) : m_database(database)
{
    m_database.execute("BEGIN IMMEDIATE");
}

Database::Transaction::~Transaction()
{
    if (sqlite3_get_autocommit(m_database.m_handle.get()) == 0)
        sqlite3_exec(m_database.m_handle.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Database::Transaction::commit()
{
    m_database.execute("COMMIT");
}

Database::ExclusiveLock::ExclusiveLock(Database& database) : m_database(database)
{
    m_database.execute("BEGIN EXCLUSIVE");
    m_database.execute("PRAGMA locking_mode = EXCLUSIVE");
    m_database.execute("ROLLBACK");
}

Database::ExclusiveLock::~ExclusiveLock()
{
    // The lock goes with the next read.
    sqlite3_exec(m_database.m_handle.get(), "PRAGMA locking_mode = NORMAL; PRAGMA user_version", nullptr,
                 nullptr, nullptr);
}

Database::Database(QString path, Mode mode) : m_path(std::move(path)), m_handle(nullptr, sqlite3_close)
{
    // An absolute path cannot be mistaken for ":memory:" or a "file:" URI.
    const QString name = m_path.isEmpty() ? QString() : systemPath(m_path);
    if (!m_path.isEmpty())
        requireUtf8Path(m_path);
    const int flags = (mode == Mode::ReadOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE) |
                      (mode == Mode::Create ? SQLITE_OPEN_CREATE : 0);
    sqlite3* handle = nullptr;
    const int status =
        sqlite3_open_v2(name.toUtf8().constData(), &handle, flags, isWindows ? "win32-longpath" : nullptr);
    m_handle.reset(handle);
    if (status == SQLITE_CANTOPEN && !isWindows && name.toUtf8().size() > longestPathBytes)
        throw JobError(QString("Cannot use %1: a project's path may have at most %2 bytes.")
                           .arg(m_path, QString::number(longestPathBytes)),
                       "Choose a folder that is less deep.");
    check(status);
    sqlite3_busy_timeout(handle, busyTimeoutMs);
    // A file may come from anywhere, and a view or a trigger in it could run for ever.
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, longestValueBytes);
}

Database::Rows Database::query(const char* sql, const QVariantList& values) const
{
    sqlite3_stmt* statement = nullptr;
    const int status = sqlite3_prepare_v2(m_handle.get(), sql, -1, &statement, nullptr);
    check(status == SQLITE_ERROR ? SQLITE_CORRUPT : status); // The file lacks a table or a column.
    Rows rows(*this, statement);
    for (int index = 0; index < values.size(); ++index)
        check(bind(statement, index + 1, values[index]));
    return rows;
}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the database.
void Database::execute(const char* sql, const QVariantList& values)
{
    query(sql, values).next();
}

qint64 Database::integer(const char* sql) const
{
    Rows rows = query(sql);
    return rows.next() ? rows.integer(0) : 0;
}

Database::Rows Database::readLock() const
{
    Rows open = query("SELECT count(*) FROM sqlite_master");
    open.next();
    return open;
}

void Database::tolerateDamage()
{
    sqlite3_db_config(m_handle.get(), SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
}

QByteArray Database::firstPage() const
{
    const std::unique_ptr<unsigned char, void (*)(void*)> all(
        sqlite3_serialize(m_handle.get(), "main", nullptr, 0), sqlite3_free);
    check(all ? SQLITE_OK : SQLITE_NOMEM);
    return {reinterpret_cast<const char*>(all.get()), integer("PRAGMA page_size")};
}

void Database::substitute(QByteArray bytes)
{
    m_handle = std::move(Database({}, Mode::Create).m_handle);
    m_substitute = std::move(bytes);
    check(sqlite3_deserialize(m_handle.get(), "main", reinterpret_cast<unsigned char*>(m_substitute.data()),
                              m_substitute.size(), m_substitute.size(), SQLITE_DESERIALIZE_READONLY));
    tolerateDamage();
}

void Database::overwriteWith(const Database& source)
{
    sqlite3_backup* backup = sqlite3_backup_init(m_handle.get(), "main", source.m_handle.get(), "main");
    const int status = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(m_handle.get());
    sqlite3_backup_finish(backup);
    check(status);
}

QByteArray Database::storedBytes(qint64 offset, qint64 count) const
{
    sqlite3_file* file = nullptr;
    check(sqlite3_file_control(m_handle.get(), "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file)));
    sqlite3_int64 size = 0;
    check(file->pMethods->xFileSize(file, &size));
    QByteArray bytes(std::clamp<qint64>(size - offset, 0, count), Qt::Uninitialized);
    if (!bytes.isEmpty())
        check(file->pMethods->xRead(file, bytes.data(), static_cast<int>(bytes.size()), offset));
    return bytes;
}

void Database::check(int status) const
{
    if (status == SQLITE_OK || status == SQLITE_ROW || status == SQLITE_DONE)
        return;
    const QString name = m_path.isEmpty() ? "the temporary folder" : m_path;
    if (status == SQLITE_NOTADB)
        throw InputError(QString("%1 is not a Warpbench project.").arg(name));
    if (status == SQLITE_CORRUPT)
        throw InputError(QString("%1 is damaged.").arg(name));
    if (status == SQLITE_FULL)
        throw JobError(QString("Cannot write %1: the disk is full.").arg(name),
                       m_path.isEmpty()
                           ? "Free some space there, or set TMPDIR (TEMP on Windows) to another folder."
                           : "Free some space there, or use a project on another disk.");
    if (status == SQLITE_TOOBIG)
        throw InputError(QString("Cannot use %1: the limit for one value is %2.")
                             .arg(name, formatBytes(longestValueBytes)));
    if (status == SQLITE_READONLY)
        throw JobError(QString("Cannot write %1: it or its folder is read-only.").arg(name));
    const bool hasDetail = sqlite3_errcode(m_handle.get()) == status;
    throw JobError(QString("Cannot use %1: %2.")
                       .arg(name, hasDetail ? sqlite3_errmsg(m_handle.get()) : sqlite3_errstr(status)));
}

} // namespace warpbench
