#pragma once

#include "core/doctor/snapshot.h"
#include "core/output/destination.h"

namespace warpbench::doctor {

/// It is made to be passed on, so it holds only what an anonymous report would.
void saveSnapshot(const Snapshot& snapshot, const Destination& destination);

/// Throws for a file that is not one, or is of a later version.
Snapshot loadSnapshot(const QString& path);

} // namespace warpbench::doctor
