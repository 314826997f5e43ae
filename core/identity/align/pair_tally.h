#pragma once

#include "core/identity/align/extension.h"

#include <span>

namespace warpbench::identity {

/// What a pair's one-to-one alignments add up to. Columns with an unknown base are left out of all of it.
struct Tally {
    uint32_t queryBases = 0;
    uint32_t referenceBases = 0;
    uint32_t matches = 0;
    uint32_t mismatches = 0;
    uint32_t gapBases = 0;

    bool operator==(const Tally&) const = default;
};

/// Joins the tiles into alignments, and gives each base of the reference to the best one that has it. No two
/// share a base of the query.
Tally tallyOf(std::span<const Tile> tiles);

} // namespace warpbench::identity
