#pragma once

#include "core/report/digest.h"

namespace warpbench::map {

/// With all the unmapped records that the run lists.
Description describe(const Run& run);

/// With the longest few of them, for a terminal or a report.
Description describeBriefly(const Run& run);

Digest digest(const Run& run);

} // namespace warpbench::map
