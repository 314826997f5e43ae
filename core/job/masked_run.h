#pragma once

#include "core/job/run.h"

namespace warpbench {

/// With every secret masked, for showing and sharing. A note is saved as it was typed, and a project of
/// format 1 holds everything so.
Run masked(const Run& run);

/// The same, for a run that is about to be saved. `given` are the settings as its job got them. A mask then
/// names the variable that can fill it when the job is run again.
Run maskedForSaving(const Run& run, const QJsonObject& given);

} // namespace warpbench
