#pragma once

#include "core/report/digest.h"

namespace warpbench::bench {

Digest digest(const Run& run);

} // namespace warpbench::bench
