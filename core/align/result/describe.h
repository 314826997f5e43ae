#pragma once

#include "core/report/digest.h"
#include "core/report/public_fields.h"

namespace warpbench::genome {
struct EditCounts;
}

namespace warpbench::align {

Description describe(const Run& run);

/// If much of the query matches only on a strand that was not searched, how much, and what to do.
std::optional<Verdict> missedStrand(const Run& run);

/// Only a perfect alignment is 100%.
QString formatIdentity(const genome::EditCounts& counts);

Digest digest(const Run& run);

/// What an anonymous report may say of a run.
Run anonymous(const Run& run, Anonymiser& anonymiser);

} // namespace warpbench::align
