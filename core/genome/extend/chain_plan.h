#pragma once

#include "core/genome/extend/edit_path.h"

namespace warpbench::genome {

/// The blocks through which a chain's alignment is to pass, without gaps. They rise in both sequences without
/// overlap, and may be empty. All that needs dynamic programming lies between them.
std::vector<UngappedBlock> planChain(const ScoredChain& chain, const SequencePair& pair,
                                     const TwoPieceScores& scores);

/// What lies between two blocks of a plan. Its rows or columns may be 0.
Piece pieceBetween(const UngappedBlock& block, const UngappedBlock& next);

} // namespace warpbench::genome
