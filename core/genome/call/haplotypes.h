#pragma once

#include "core/genome/extend/alignment.h"

#include <functional>

namespace warpbench::genome {

/// If the query records cover much of the reference twice and little of it more often, they are two
/// haplotypes. Returns the records of one of those, in order, and otherwise none.
std::vector<uint32_t> findSecondHaplotype(std::span<const Alignment> alignments,
                                          const std::function<bool(const Alignment&)>& counts);

} // namespace warpbench::genome
