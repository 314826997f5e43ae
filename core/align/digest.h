#pragma once

#include "core/report/digest.h"

namespace warpbench::align {

Digest digest(const Run& run);

} // namespace warpbench::align
