#pragma once

#include "core/base/bulk_vector.h"
#include "core/genome/extend/strip.h"

#include <functional>
#include <span>
#include <stop_token>

namespace warpbench::genome {

/// A piece with more cells than this is not aligned whole, but extended into from both ends.
constexpr uint64_t maxPieceCells = 1 << 25;

struct PieceList {
    std::span<const Piece> pieces; ///< In the order of their bases.
    std::span<const std::uint8_t> bases;
    TwoPieceScores scores;
};

/// The answers to a PieceList, in its order.
struct AlignedPieces {
    std::vector<AlignedPiece> answers;
    BulkVector<Edit> edits;

    std::span<const Edit> editsOf(std::size_t piece) const
    {
        return std::span(edits).subspan(answers[piece].firstEdit, answers[piece].editCount);
    }
};

/// Any thread may call it.
using PieceAligner = std::function<AlignedPieces(const PieceList&, const std::stop_token&)>;

AlignedPieces alignPiecesOnCpu(const PieceList& list, const std::stop_token& stop);

} // namespace warpbench::genome
