#pragma once

#include "core/report/public_fields.h"

namespace warpbench::align {

/// What an anonymous report may say of a run.
Run anonymous(const Run& run, Anonymiser& anonymiser);

} // namespace warpbench::align
