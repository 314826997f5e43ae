#pragma once

// Where CUDA's parts are usually found on this kind of system. Paths have forward slashes.

#include "core/doctor/loader/surroundings.h"
#include "core/doctor/snapshot.h"

namespace warpbench::doctor {

/// Conda's and Python's, apart from those in the home folder that both systems have.
QStringList usualEnvironments(const Surroundings& here);

/// Where a toolkit's installer would put it.
QStringList usualToolkitFolders(const Surroundings& here);

QStringList libraryFolders(const Surroundings& here, const QStringList& prefixes,
                           const QList<Toolkit>& toolkits);

} // namespace warpbench::doctor
