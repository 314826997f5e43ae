#pragma once

#include "core/project/database.h"

#include <functional>

namespace warpbench {

/// A row as it lies in a page of an SQLite file. Numbers are spelled out.
struct ScannedRow {
    qint64 rowId;
    QByteArrayList columns;
};

/// Visits the rows of all tables that have so many columns, without following any tree. So it finds those
/// that SQLite cannot reach past a damaged page. Nothing says that they are intact.
///
/// `isWanted` is first asked about as much of a row as its own page holds.
void scanPages(const Database& database, qsizetype columnCount,
               const std::function<bool(const ScannedRow&)>& isWanted,
               const std::function<void(const ScannedRow&)>& visit);

} // namespace warpbench
