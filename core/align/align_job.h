#pragma once

#include "core/align/device_selector.h"

namespace warpbench::align {

/// Finds the maximal exact matches that `settings` asks for.
Run runAlignment(const Settings& settings, const GpuAccess& gpu, const JobContext& context);

QString runName(const Settings& settings);

} // namespace warpbench::align
