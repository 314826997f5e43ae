#pragma once

#include "core/genome/extend/placement.h"

namespace warpbench::genome {

/// Which alignments belong both to the best cover of the reference and to that of the queries, as with
/// `delta-filter -1`. This drops repeats and keeps rearrangements.
std::vector<bool> findOneToOne(std::span<const Placement> placements);

struct OneToOne {
    std::vector<bool> isKept;
    bool areSeveralGenomes = false;
};

/// For query files with that many records each. They are parts of one genome, unless they compete for the
/// reference as strains do. Then each is filtered by itself, so that none loses its alignments to another.
OneToOne findOneToOne(std::span<const Placement> placements, std::span<const uint64_t> fileRecords);

constexpr const char* severalGenomesNote =
    "The query files align to the same parts of the reference, so each is taken as a genome of its own. The "
    "differences are those of all of them, added up.";

} // namespace warpbench::genome
