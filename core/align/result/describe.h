#pragma once

#include "core/report/description.h"

namespace warpbench::align {

struct Tally;

Description describe(const Run& run);

/// Only a perfect alignment is 100%.
QString formatIdentity(const Tally& tally);

} // namespace warpbench::align
