#pragma once

#include "core/map/pipeline.h"
#include "core/variants/settings.h"

namespace warpbench::variants {

Run callVariants(const Settings& settings, const map::GpuAccess& gpu, const JobContext& context);

} // namespace warpbench::variants
