#pragma once

#include "core/genome/call/event.h"
#include "core/genome/call/placement.h"

namespace warpbench::genome {

/// Completes a haplotype's events with its scaffolds' gaps, its contigs' ends, and what only one of the
/// genomes has. `records` are the haplotype's, in order.
void addNonVariants(std::vector<Event>& events, const Placement& placement, std::span<const uint32_t> records,
                    const AlignmentSet& set);

} // namespace warpbench::genome
