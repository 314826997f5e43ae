#pragma once

#include "core/genome/extend/piece_aligner.h"

namespace warpbench::genome {

/// A piece whose bases are still in the packed texts.
struct PieceRequest {
    StrandView reference;
    StrandView query;
    Piece piece;
};

/// Unpacks the bases of the pieces, and has them aligned, a bounded number at a time.
AlignedPieces alignRequested(std::span<const PieceRequest> requests, const TwoPieceScores& scores,
                             const PieceAligner& align, const std::stop_token& stop);

/// A core is five times as fast as a warp, and a launch lasts as long as its longest piece. So this gives the
/// longest few to the CPU, as far as that saves time.
PieceAligner withLongPiecesOnCpu(PieceAligner onGpu);

} // namespace warpbench::genome
