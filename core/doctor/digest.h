#pragma once

#include "core/report/digest.h"

namespace warpbench::doctor {

Digest digest(const Run& run);

} // namespace warpbench::doctor
