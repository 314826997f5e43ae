#pragma once

#include "core/doctor/finding.h"
#include "core/doctor/settings.h"
#include "core/doctor/snapshot.h"
#include "core/job/job.h"

namespace warpbench::doctor {

/// Its result holds the findings, and its bulk the snapshot.
Run runDoctor(const QJsonObject& json, const JobContext& context);

QList<Finding> findingsOf(const Run& run);
Snapshot snapshotOf(const Run& run);

/// Whether the run still has that cause as more than a note.
bool hasCause(const Run& run, const QString& cause);

/// The settings that check whether an action worked. A script works only for what it starts, so they take its
/// variable.
Settings settingsAfter(const Action& action, Settings settings);

} // namespace warpbench::doctor
