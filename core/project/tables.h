#pragma once

// The rows of a project's tables, with their checksums. docs/project-format.md describes them.

#include "core/project/database.h"

#include <QJsonObject>

#include <array>
#include <functional>
#include <optional>

namespace warpbench::tables {

constexpr int formatVersion = 2;
constexpr const char* bulkSeries = "bulk";
constexpr qint32 applicationId = 0x57425052; // "WBPR"

/// 0 for an empty file, such as one that another process has only just created.
qint64 formatOf(const Database& database);

void create(Database& database);

/// Adds the columns and tables of format 2 to a file of format 1. They are then still to be filled.
void extendFormatOne(Database& database);

/// Throws if the definition of a table is damaged.
void requireColumns(const Database& database);

/// Runs `read`, and says whether it got to its end without meeting damage.
bool survives(const std::function<void()>& read);

/// Whether SQLite's own trees and lists are in order, in one table or else in all the file.
bool isStructureSound(const Database& database, const QByteArray& table = {});

/// A run, as it is stored. Format 1 has only the first five.
struct RunRow {
    qint64 id = 0;
    QByteArray kind;
    QByteArray name;
    QByteArray started;
    QByteArray details;
    QByteArray series; ///< A JSON object with the checksum of each series of blocks.
    QByteArray checksum;

    /// Calls `visit` for those that meet a condition on the id.
    static void forEach(const Database& database, const QByteArray& condition, qint64 id,
                        const std::function<void(const RunRow&)>& visit);

    /// The same for one id, by going through the file's pages.
    static void scanFor(const Database& database, qint64 id, const std::function<void(const RunRow&)>& visit);

    /// Of all the other members.
    QByteArray dueChecksum() const;

    void write(Database& database) const;
};

/// The blocks of one series, read in order.
struct Series {
    /// Each gets round damage that stops the one before, and is slower.
    enum class Route : std::uint8_t { Index, Table, Pages };
    static constexpr std::array routes{Route::Index, Route::Table, Route::Pages};

    qint64 runId;
    QString name;
    Route route = Route::Index;

    static QStringList namesIn(const Database& database, qint64 runId);

    /// Returns the checksum of them all, or nothing if damage is met.
    std::optional<QString> read(const Database& database,
                                const std::function<void(const QByteArray&)>& visit = {}) const;

    void write(Database& database, qint64 position, const QByteArray& block) const;
};

/// What the project should hold, so that a row which is lost is missed.
struct Contents {
    QList<qint64> runIds; ///< In order.
    qint64 lastRunId = 0; ///< The highest that was ever given out.
    QStringList submissionIds;
    bool isFreshRecording = false;

    /// Nothing in format 1, or if it is damaged.
    static std::optional<Contents> read(const Database& database);

    void addRun(qint64 id);
    void write(Database& database) const;
};

/// Those that are intact, oldest first.
QList<QJsonObject> readSubmissions(const Database& database);
void writeSubmission(Database& database, const QJsonObject& submission);

} // namespace warpbench::tables
