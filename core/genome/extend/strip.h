#pragma once

#include "core/genome/extend/edit.h"
#include "core/genome/seed/ungapped.h"

namespace warpbench::genome {

// Dynamic programming with two-piece gap costs. Rows are query bases and columns reference bases. The matrix
// is filled in strips of 32 rows, each by 32 lanes that run one column behind one another. A lane is a GPU's
// thread or a place in a CPU's vector. All that decides the result is here, so both give the same.

/// A gap of n bases costs `open` + n × `extend` by one of two pieces, whichever is less.
struct TwoPieceScores {
    BaseScores bases;
    int32_t open;
    int32_t extend;
    int32_t longOpen;
    int32_t longExtend;

    WARPBENCH_HOST_DEVICE int32_t gapCost(uint32_t length) const
    {
        const auto count = static_cast<int32_t>(smaller(length, 1U << 24));
        return length == 0 ? 0 : smaller(open + count * extend, longOpen + count * longExtend);
    }
};

constexpr uint32_t stripRows = 32;
constexpr int32_t unreachableScore = -(1 << 29);

/// Two stretches to be aligned from their starts: to their ends, or for an extension as far as they match.
struct Piece {
    uint64_t firstBase; ///< In a list of one byte a base, that has the query's and then the reference's.
    uint32_t rows;      ///< Neither is 0.
    uint32_t columns;
    uint32_t margin; ///< How far the alignment may stray from the diagonals that it must or did take.
    int32_t zDrop;   ///< An extension ends when its score has fallen by this, or not risen for twice as many
                     ///< rows. 0 if it is none.

    WARPBENCH_HOST_DEVICE uint32_t stripCount() const { return (rows + stripRows - 1) / stripRows; }

    /// Of each strip.
    WARPBENCH_HOST_DEVICE uint32_t width() const
    {
        const uint32_t shift = zDrop > 0 ? 0 : larger(rows, columns) - smaller(rows, columns);
        return smaller(columns, shift + 2 * margin + stripRows);
    }

    WARPBENCH_HOST_DEVICE uint32_t stepsInStrip() const { return width() + stripRows - 1; }

    WARPBENCH_HOST_DEVICE uint64_t cellCount() const
    {
        return uint64_t{stripCount()} * stepsInStrip() * stripRows;
    }
};

/// What a cell hands to the one below it or to its right: its best score, and its best that end in a gap of
/// that direction.
template <typename Score>
struct EdgeScores {
    Score best;
    Score gap;
    Score longGap;
};

using CellEdge = EdgeScores<int32_t>;

/// The bits of a cell's moves: how its best alignment ends, which of its gaps are older than the cell, and
/// whether its bases match.
struct Moves {
    enum End : std::uint8_t { Pair, Deletion, LongDeletion, Insertion, LongInsertion };
    static constexpr uint32_t endBits = 7;
    static constexpr uint32_t isMatch = 128;
    WARPBENCH_HOST_DEVICE static constexpr uint32_t goesOn(uint32_t end) { return 4U << end; }

    /// They are kept by strip and step, and then with the last lane first. `column` counts within the strip.
    WARPBENCH_HOST_DEVICE static uint64_t placeOf(const Piece& piece, uint32_t row, uint32_t column)
    {
        const uint32_t lane = row % stripRows;
        return uint64_t{row - lane} * piece.stepsInStrip() + uint64_t{column + lane + 1} * stripRows - 1 -
               lane;
    }

    WARPBENCH_HOST_DEVICE static EditKind kindOf(uint32_t end, uint32_t moves)
    {
        if (end == Pair)
            return (moves & isMatch) != 0 ? EditKind::Match : EditKind::Mismatch;
        return end < Insertion ? EditKind::Deletion : EditKind::Insertion;
    }
};

template <typename Score>
struct FilledCell {
    EdgeScores<Score> right;
    EdgeScores<Score> below;
    Score moves;
};

/// Fills cells. `Lanes` is a score, or a vector of them.
template <typename Lanes>
class CellRule {
public:
    /// `inEveryLane` turns a number into `Lanes`.
    template <typename Convert>
    WARPBENCH_HOST_DEVICE CellRule(const TwoPieceScores& scores, Convert inEveryLane)
        : m_match(inEveryLane(scores.bases.match)),
          m_transition(inEveryLane(scores.bases.transition)),
          m_transversion(inEveryLane(scores.bases.transversion)),
          m_open(inEveryLane(scores.open)),
          m_extend(inEveryLane(scores.extend)),
          m_longOpen(inEveryLane(scores.longOpen)),
          m_longExtend(inEveryLane(scores.longExtend))
    {
    }

    /// Ties go to the pair, which leaves gaps at the left.
    WARPBENCH_HOST_DEVICE FilledCell<Lanes> fill(const Lanes& diagonal, const EdgeScores<Lanes>& left,
                                                 const EdgeScores<Lanes>& above, const Lanes& rowBase,
                                                 const Lanes& columnBase) const
    {
        const Lanes differing = rowBase ^ columnBase;
        const Lanes mismatch = differing == 2 ? m_transition : m_transversion;
        const Lanes known = differing == 0 ? m_match : mismatch;
        const Lanes pair =
            (rowBase | columnBase) < int32_t{unknownBit} ? known : Lanes{} + BaseScores::unknown;
        Best best{diagonal + pair, Lanes{} + int32_t{Moves::Pair},
                  pair > 0 ? Lanes{} + int32_t{Moves::isMatch} : Lanes{}};
        const Lanes deletion = tryGap<Moves::Deletion>(best, left.best - m_open, left.gap, m_extend);
        const Lanes longDeletion =
            tryGap<Moves::LongDeletion>(best, left.best - m_longOpen, left.longGap, m_longExtend);
        const Lanes insertion = tryGap<Moves::Insertion>(best, above.best - m_open, above.gap, m_extend);
        const Lanes longInsertion =
            tryGap<Moves::LongInsertion>(best, above.best - m_longOpen, above.longGap, m_longExtend);
        return {{best.score, deletion, longDeletion},
                {best.score, insertion, longInsertion},
                best.flags | best.end};
    }

private:
    struct Best {
        Lanes score;
        Lanes end;
        Lanes flags;
    };

    /// Returns the gap's score.
    template <int32_t End>
    WARPBENCH_HOST_DEVICE static Lanes tryGap(Best& best, const Lanes& opened, const Lanes& longer,
                                              const Lanes& extend)
    {
        constexpr int32_t goesOn = Moves::goesOn(End);
        const Lanes score = larger(opened, longer) - extend;
        best.flags |= opened > longer ? Lanes{} : Lanes{} + goesOn;
        best.end = larger(best.end, score > best.score ? Lanes{} + End : Lanes{});
        best.score = larger(best.score, score);
        return score;
    }

    Lanes m_match;
    Lanes m_transition;
    Lanes m_transversion;
    Lanes m_open;
    Lanes m_extend;
    Lanes m_longOpen;
    Lanes m_longExtend;
};

/// The memory in which one piece is aligned.
struct PieceScratch {
    std::uint8_t* moves;
    CellEdge* lastRow;      ///< Of the last strip, which the next overwrites as it goes.
    uint32_t* firstColumns; ///< Of each strip.
    Edit* editsEnd;         ///< They are written backwards from here.

    /// A multiple of 32.
    WARPBENCH_HOST_DEVICE static uint64_t bytesFor(const Piece& piece)
    {
        const uint64_t words = 3 * uint64_t{piece.width()} + piece.stripCount() + piece.rows + piece.columns;
        return piece.cellCount() + divideRoundingUp(words, 8) * 32;
    }

    WARPBENCH_HOST_DEVICE PieceScratch(const Piece& piece, std::uint8_t* memory)
        : moves(memory),
          lastRow(reinterpret_cast<CellEdge*>(memory + piece.cellCount())),
          firstColumns(reinterpret_cast<uint32_t*>(lastRow + piece.width())),
          editsEnd(reinterpret_cast<Edit*>(memory + bytesFor(piece)))
    {
    }
};

/// A cell by how many rows and columns lie up to and in it, with its score.
struct MatrixPlace {
    int32_t score = 0;
    uint32_t rows = 0;
    uint32_t columns = 0;
};

/// Where each strip of a piece lies, what borders it, and when the work ends.
class StripCourse {
public:
    WARPBENCH_HOST_DEVICE StripCourse(const Piece& piece, const TwoPieceScores& scores)
        : m_piece(piece), m_scores(scores)
    {
    }

    WARPBENCH_HOST_DEVICE bool isDone() const { return m_hasDropped || m_firstRow >= m_piece.rows; }
    WARPBENCH_HOST_DEVICE bool hasDropped() const { return m_hasDropped; }
    WARPBENCH_HOST_DEVICE uint32_t firstRow() const { return m_firstRow; }
    WARPBENCH_HOST_DEVICE uint32_t firstColumn() const { return m_firstColumn; }

    /// The score left of the strip, once `rows` of its rows are passed.
    WARPBENCH_HOST_DEVICE int32_t leftOf(uint32_t rows) const
    {
        return m_firstColumn == 0 ? -m_scores.gapCost(m_firstRow + rows) : unreachableScore;
    }

    /// The score above and left of its first cell.
    WARPBENCH_HOST_DEVICE int32_t corner(const CellEdge* lastRow) const
    {
        return m_advance == 0 ? leftOf(0) : lastRow[m_advance - 1].best;
    }

    /// The cell above the strip's column `index`.
    WARPBENCH_HOST_DEVICE CellEdge above(const CellEdge* lastRow, uint32_t index) const
    {
        if (m_firstRow == 0)
            return {-m_scores.gapCost(index + 1), unreachableScore, unreachableScore};
        return index + m_advance < m_piece.width()
                   ? lastRow[index + m_advance]
                   : CellEdge{unreachableScore, unreachableScore, unreachableScore};
    }

    /// Goes on to the next strip. An extension is steered by the best cell of this one and that of its last
    /// row.
    WARPBENCH_HOST_DEVICE void advance(MatrixPlace best, MatrixPlace bestOfLastRow)
    {
        m_firstRow += stripRows;
        uint32_t middle =
            m_firstRow - smaller(m_firstRow, m_piece.rows - smaller(m_piece.rows, m_piece.columns));
        if (m_piece.zDrop > 0) {
            m_best = best.score > m_best.score ? best : m_best;
            // Under mild scores, unrelated sequence loses less than a point a base.
            m_hasDropped = m_firstRow <= m_piece.rows &&
                           (bestOfLastRow.score < m_best.score - m_piece.zDrop ||
                            m_firstRow > m_best.rows + 2 * static_cast<uint32_t>(m_piece.zDrop));
            middle = bestOfLastRow.columns;
        }
        const uint32_t first =
            smaller(middle - smaller(middle, m_piece.margin), m_piece.columns - m_piece.width());
        m_advance = first - smaller(first, m_firstColumn);
        m_firstColumn += m_advance;
    }

    /// Writes the edits of the best alignment, and returns the first.
    WARPBENCH_HOST_DEVICE Edit* traceBack(const PieceScratch& scratch) const
    {
        MatrixPlace place = m_piece.zDrop > 0 ? m_best : MatrixPlace{0, m_piece.rows, m_piece.columns};
        Edit* first = scratch.editsEnd;
        Edit open{0};
        const auto prepend = [&](EditKind kind, uint32_t length) {
            if (open.kind() != kind && open.length() > 0)
                *--first = open;
            open = Edit::of(kind, length + (open.kind() == kind ? open.length() : 0));
        };
        for (uint32_t end = Moves::Pair; place.rows > 0 && place.columns > 0;) {
            const uint32_t row = place.rows - 1;
            const uint32_t moves = scratch.moves[Moves::placeOf(
                m_piece, row, place.columns - 1 - scratch.firstColumns[row / stripRows])];
            end = end == Moves::Pair ? moves & Moves::endBits : end;
            const EditKind kind = Moves::kindOf(end, moves);
            prepend(kind, 1);
            place.rows -= static_cast<uint32_t>(kind != EditKind::Deletion);
            place.columns -= static_cast<uint32_t>(kind != EditKind::Insertion);
            end = (moves & Moves::goesOn(end)) != 0 ? end : uint32_t{Moves::Pair};
        }
        if (place.rows + place.columns > 0)
            prepend(place.rows > 0 ? EditKind::Insertion : EditKind::Deletion, place.rows + place.columns);
        if (open.length() > 0)
            *--first = open;
        return first;
    }

private:
    Piece m_piece;
    TwoPieceScores m_scores;
    uint32_t m_firstRow = 0;
    uint32_t m_firstColumn = 0;
    uint32_t m_advance = 0; ///< Of the first column, since the last strip.
    MatrixPlace m_best;
    bool m_hasDropped = false;
};

/// Where a piece's edits are in a list of all.
struct AlignedPiece {
    uint32_t firstEdit;
    uint32_t editCount : 31;
    uint32_t hasDropped : 1;
};

} // namespace warpbench::genome
