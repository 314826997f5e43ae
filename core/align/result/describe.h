#pragma once

#include "core/report/description.h"

namespace warpbench::align {

Description describe(const Run& run);

} // namespace warpbench::align
