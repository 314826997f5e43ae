#pragma once

#include "core/report/digest.h"

namespace warpbench::device {

Digest digest(const Run& run);

} // namespace warpbench::device
