#pragma once

#include "core/identity/align/genome.h"

#include <functional>

namespace warpbench::identity {

/// The lowest hashes of a genome's 21-mers, in order.
using Sketch = std::vector<uint64_t>;

Sketch sketchOf(const Genome& genome);

/// Calls `visit` with each pair, the lower number first, unless their sketches show that they share next to
/// nothing. The time follows the hashes that are shared, and not the number of pairs.
void forEachRelatedPair(const std::vector<Sketch>& sketches,
                        const std::function<void(std::size_t, std::size_t)>& visit);

} // namespace warpbench::identity
