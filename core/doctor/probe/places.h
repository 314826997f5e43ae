#pragma once

// Where CUDA's parts are usually found on this kind of system. Paths have forward slashes.

#include "core/doctor/loader/host_environment.h"
#include "core/doctor/snapshot.h"

namespace warpbench::doctor {

/// Conda's and Python's, apart from those in the home folder that both systems have.
QStringList usualEnvironments(const HostEnvironment& here);

/// Where a toolkit's installer would put it.
QStringList usualToolkitFolders(const HostEnvironment& here);

QStringList libraryFolders(const HostEnvironment& here, const QStringList& prefixes,
                           const QList<Toolkit>& toolkits);

} // namespace warpbench::doctor
