#pragma once

#include "core/report/description.h"

namespace warpbench::genome {
struct EditCounts;
}

namespace warpbench::align {

Description describe(const Run& run);

/// If much of the query matches only on a strand that was not searched, how much, and what to do.
std::optional<Verdict> missedStrand(const Run& run);

/// Only a perfect alignment is 100%.
QString formatIdentity(const genome::EditCounts& counts);

} // namespace warpbench::align
