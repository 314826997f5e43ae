#pragma once

#include "core/genome/extend/strip.h"

namespace warpbench::gpu {

/// A warp owns one piece.
struct AlignPiecesArguments {
    static constexpr const char* kernel = "alignPieces";
    static constexpr uint32_t blockItems = 2;
    static constexpr uint32_t blockThreads = blockItems * genome::stripRows;

    const genome::Piece* pieces;
    const uint32_t* scratchStarts; ///< Of each piece, in units of 32 bytes.
    const std::uint8_t* bases;
    std::uint8_t* scratch;
    genome::AlignedPiece* answers;
    genome::Edit* edits;
    uint32_t* editCount;
    uint32_t pieceCount;
    genome::TwoPieceScores scores;
};

} // namespace warpbench::gpu
