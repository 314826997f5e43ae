#pragma once

#include "core/doctor/snapshot.h"
#include "core/report/public_fields.h"

namespace warpbench::doctor {

/// What an anonymous report may say of a run.
Run anonymous(const Run& run, Anonymiser& anonymiser);

/// It leads to the same causes as the whole one.
Snapshot anonymous(const Snapshot& snapshot, Anonymiser& anonymiser);

} // namespace warpbench::doctor
