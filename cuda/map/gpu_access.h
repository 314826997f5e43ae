#pragma once

#include "core/map/pipeline.h"

namespace warpbench::map {

GpuAccess gpuAccess();

} // namespace warpbench::map
