#pragma once

#include "core/doctor/finding.h"

#include <QMap>
#include <QProcessEnvironment>

namespace warpbench::doctor {

/// How a Windows program will fare with the bridge.
struct BridgeSupport {
    QList<Finding> findings;         ///< Errors first. None is about the bridge's not being installed yet.
    QMap<QString, QString> runtimes; ///< The Linux runtime to use for each major version that has one.
};

/// It reads files and starts nothing. With no program it only finds the runtimes. Throws for a damaged one.
BridgeSupport bridgeSupport(const QString& programPath, const QProcessEnvironment& environment);

} // namespace warpbench::doctor
