#pragma once

#include "core/base/name_remover.h"
#include "core/doctor/snapshot.h"

#include <QJsonObject>

namespace warpbench::doctor {

Snapshot withoutNames(const Snapshot& snapshot, const Identity& identity);

/// Saves it without the current user's and host's names.
void saveSnapshot(const Snapshot& snapshot, const QString& path);

/// Throws for a file that is not one, or is of a later version.
Snapshot loadSnapshot(const QString& path);

} // namespace warpbench::doctor
