#pragma once

#include "core/doctor/finding.h"
#include "core/doctor/settings.h"
#include "core/doctor/snapshot.h"
#include "core/job/job.h"
#include "core/output/destination.h"

#include <QMap>
#include <QProcessEnvironment>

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

/// It is made to be passed on, so it holds only what an anonymous report would.
void saveSnapshot(const Snapshot& snapshot, const Destination& destination);

/// Throws for a file that is not one, or is of a later version.
Snapshot loadSnapshot(const QString& path);

/// How a Windows program will fare with the bridge.
struct BridgeSupport {
    QList<Finding> findings;         ///< Errors first. None is about the bridge's not being installed yet.
    QMap<QString, QString> runtimes; ///< The Linux runtime to use for each major version that has one.
};

/// It reads files and starts nothing. With no program it only finds the runtimes. Throws for a damaged one.
BridgeSupport bridgeSupport(const QString& programPath, const QProcessEnvironment& environment);

} // namespace warpbench::doctor
