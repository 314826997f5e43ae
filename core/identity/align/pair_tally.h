#pragma once

#include "core/identity/align/extension.h"

#include <span>

namespace warpbench::identity {

struct Genome;
struct SeedIndex;

/// What a pair's one-to-one alignments add up to. Columns with an unknown base are left out of all of it.
struct Tally {
    uint32_t queryBases = 0;
    uint32_t referenceBases = 0;
    uint32_t matches = 0;
    uint32_t mismatches = 0;
    uint32_t gapBases = 0;

    /// As a percentage.
    double identity() const
    {
        return 100.0 * matches / larger(1.0, static_cast<double>(matches) + mismatches + gapBases);
    }

    void operator+=(const Tally& other)
    {
        queryBases += other.queryBases;
        referenceBases += other.referenceBases;
        matches += other.matches;
        mismatches += other.mismatches;
        gapBases += other.gapBases;
    }

    bool operator==(const Tally&) const = default;
};

/// Grows alignments from the tiles, the best first, and each only over bases that no other has taken.
Tally tallyOf(const SeedIndex& index, const Genome& query, std::span<const Tile> tiles);

} // namespace warpbench::identity
