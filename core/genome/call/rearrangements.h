#pragma once

#include "core/genome/call/event.h"
#include "core/genome/call/placement.h"

namespace warpbench::genome {

/// Explains the order of a haplotype's segments by few events, the smallest first. Segments that turn out to
/// be copies lose their place. Small changes between two segments are among the events, as replacements.
std::vector<Event> findEvents(Placement& placement, const AlignmentSet& set);

} // namespace warpbench::genome
