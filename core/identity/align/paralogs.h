#pragma once

#include "core/identity/align/grower.h"

// The differences between two copies of a repeat, or two members of a gene family, are no differences between
// genomes.

namespace warpbench::identity {

/// Whether it lies inside a repeat, and most of its differences are the bases of another copy. A short contig
/// comes to this when the copy that it matches best is taken, or is cut in two.
bool isOnWrongCopy(const Alignment& alignment, const IndexView& index, const uint64_t* query);

/// Whether it is so much less alike than the pair that it joins two relatives of a gene, and not the gene
/// with itself. The more a pair differs, the more its parts do. Between genomes that hardly differ, one
/// difference is enough in a repeat.
bool isParalogous(const Alignment& alignment, double identityOfPair, const IndexView& index,
                  const uint64_t* query);

} // namespace warpbench::identity
