#pragma once

#include <QVariantList>

#include <cstdint>
#include <memory>

struct sqlite3;
struct sqlite3_stmt;

namespace warpbench {

/// An SQLite connection whose failures are thrown as Errors that name the file.
class Database {
public:
    static constexpr QByteArrayView signature = "SQLite format 3";
    static constexpr const char* journalSuffix = "-journal";

    enum class Mode : std::uint8_t { ReadOnly, Existing, Create };

    /// The rows of one statement.
    class Rows {
    public:
        /// Moves to the next row, and says whether there is one.
        bool next();
        bool isNull(int column) const;
        qint64 integer(int column) const;
        QByteArray bytes(int column) const;
        QString text(int column) const { return QString::fromUtf8(bytes(column)); }

    private:
        friend class Database;
        Rows(const Database& database, sqlite3_stmt* statement);

        const Database* m_database;
        std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_statement;
    };

    /// Rolls back unless committed.
    class Transaction {
    public:
        explicit Transaction(Database& database);
        ~Transaction();
        Q_DISABLE_COPY_MOVE(Transaction)
        void commit();

    private:
        Database& m_database;
    };

    /// Keeps all other connections out, across any number of transactions.
    class ExclusiveLock {
    public:
        explicit ExclusiveLock(Database& database);
        ~ExclusiveLock();
        Q_DISABLE_COPY_MOVE(ExclusiveLock)

    private:
        Database& m_database;
    };

    /// An empty path gives a private temporary database, which leaves no file even after a kill.
    Database(QString path, Mode mode);

    const QString& path() const { return m_path; }

    /// `values` are integers, strings and byte arrays, bound to the statement's question marks.
    Rows query(const char* sql, const QVariantList& values = {}) const;
    void execute(const char* sql, const QVariantList& values = {});

    /// The first column of the first row.
    qint64 integer(const char* sql) const;

    /// While the result lives, no other connection can change the file.
    Rows readLock() const;

    /// Lets what is left be read of a file that is cut short, or that has a damaged definition.
    void tolerateDamage();

    /// With changes that have yet to reach the disk. Only for a small database.
    QByteArray firstPage() const;

    /// From now on reads these bytes in the file's place, and cannot write.
    void substitute(QByteArray bytes);
    bool isSubstitute() const { return !m_substitute.isEmpty(); }

    /// Replaces every page with those of `source`, in one transaction.
    void overwriteWith(const Database& source);

    /// Part of the file as it is stored, or less at its end. It takes no lock and changes nothing. Reading
    /// the file in any other way is unsafe: on POSIX, closing it would drop the locks of all this process's
    /// threads.
    QByteArray storedBytes(qint64 offset, qint64 count) const;

private:
    void check(int status) const;

    QString m_path;
    QByteArray m_substitute;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
};

} // namespace warpbench
